# Installs the build in BUILD, or else a fresh shared build of SOURCE, moves the install elsewhere,
# and uses it from projects outside the checkout.

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${WORK})
set(configure ${CMAKE_COMMAND} -G Ninja -DCMAKE_CXX_COMPILER=${COMPILER})
if(NOT BUILD)
  # Not as unity files, so that this also finds a source that lacks an include.
  set(BUILD ${WORK}/build)
  run(${configure} -S ${SOURCE} -B ${BUILD} -DBUILD_SHARED_LIBS=ON -DHACKLES_UNITY=OFF
      -DHACKLES_STRICT=ON -DCMAKE_BUILD_TYPE=None)
  run(${CMAKE_COMMAND} --build ${BUILD})
endif()
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/first)
file(RENAME ${WORK}/first "${WORK}/moved here")
list(APPEND configure "-DCMAKE_PREFIX_PATH=${WORK}/moved here")
run("${WORK}/moved here/bin/hackles" --version)

file(COPY ${SOURCE}/examples/minimal DESTINATION ${WORK})
run(${configure} -S ${WORK}/minimal -B ${WORK}/minimal/build "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
run(${CMAKE_COMMAND} --build ${WORK}/minimal/build)
run(${WORK}/minimal/build/minimal)
if(NOT output MATCHES "patrol : area.*suspected.*saw")
  message(FATAL_ERROR "The guard did not patrol and spot the player:\n${output}")
endif()

# A host that brings a baked level needs no Recast, and an unknown component is named.
file(WRITE ${WORK}/parts/CMakeLists.txt [[
cmake_minimum_required(VERSION 4.4)
project(parts CXX)
find_package(hackles REQUIRED COMPONENTS sim brains)
if(TARGET RecastNavigation::Detour OR TARGET hackles::navmesh OR NOT TARGET hackles::route)
  message(FATAL_ERROR "sim and brains loaded the wrong targets")
endif()
find_package(hackles QUIET COMPONENTS brians)
if(hackles_FOUND OR NOT hackles_NOT_FOUND_MESSAGE MATCHES "brians")
  message(FATAL_ERROR "an unknown component was accepted")
endif()
]])
run(${configure} -S ${WORK}/parts -B ${WORK}/parts/build)
