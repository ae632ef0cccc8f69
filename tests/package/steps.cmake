# What the scripts share. Each has the empty folder `work` to itself.
cmake_minimum_required(VERSION 4.4)

set(work ${SHARED_WORK}/${NAME})
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

set(moved_install "${SHARED_WORK}/moved here")
set(subproject ${SHARED_WORK}/subproject)
set(host ${CMAKE_CURRENT_LIST_DIR}/host)

# Fails the test unless the command succeeds, and sets `output`.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} RESULT_VARIABLE status
                  OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(NOTICE "${output}")
    message(FATAL_ERROR "This ended with ${status}: ${command}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

# configure(SOURCE BINARY [OPTION...])
function(configure source binary)
  run(${CMAKE_COMMAND} -S ${source} -B ${binary} -G Ninja -DCMAKE_CXX_COMPILER=${COMPILER} ${ARGN})
endfunction()

# Likewise, and builds.
function(build source binary)
  configure(${ARGV})
  run(${CMAKE_COMMAND} --build ${binary})
endfunction()

function(install_and_move binary destination)
  run(${CMAKE_COMMAND} --install ${binary} --prefix ${work}/first)
  file(REMOVE_RECURSE ${destination})
  file(RENAME ${work}/first ${destination})
endfunction()

# Runs a build of the guide's program.
function(expect_a_guard program)
  run(${program})
  if(NOT output MATCHES "patrol : area.*not seen.* saw .*Quickload.* saw "
     OR output MATCHES "Adapter|stuck")
    message(FATAL_ERROR "The guard did not pass the door and find the player twice:\n${output}")
  endif()
endfunction()
