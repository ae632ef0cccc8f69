# Commits the sources as they are now to a repository of their own, and has a host fetch that.
# The library has exceptions and RTTI and the host has neither. Both have the host's GLM macros and
# its settings for nlohmann/json.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# Under a git hook these would point at the developer's own repository.
foreach(variable GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE)
  unset(ENV{${variable}})
endforeach()
find_program(git git REQUIRED)
foreach(entry CMakeLists.txt LICENSE brains cmake include src)
  file(COPY ${SOURCE}/${entry} DESTINATION ${work})
endforeach()
run(${git} init --initial-branch=main)
run(${git} add --force .)
run(${git} -c user.name=test -c user.email=test@example.invalid
    commit --no-gpg-sign --no-verify --message "Take the sources as they are")

file(REMOVE_RECURSE ${subproject})
build(${host} ${subproject} -DWAY=FetchContent -DURL=file://${work}
      "-DGAME_FLAGS=-fno-exceptions -fno-rtti"
      "-DGLM=CTOR_INIT SIZE_T_LENGTH SWIZZLE INTRINSICS DEFAULT_ALIGNED_GENTYPES EXPLICIT_CTOR")
expect_a_guard(${subproject}/game)

run(${CMAKE_COMMAND} --install ${subproject} --prefix ${work}/installed)
file(GLOB_RECURSE installed RELATIVE ${work}/installed ${work}/installed/*)
if(NOT installed STREQUAL "bin/game")
  message(FATAL_ERROR "The host's install holds more than its game: ${installed}")
endif()

file(STRINGS ${subproject}/compile_commands.json command REGEX "\"command\".*main\\.cpp")
string(REGEX MATCHALL " -[DOWfgm][^ ]*" flags "${command}")
list(FILTER flags EXCLUDE REGEX "^ -(D(HACKLES_)?GLM_FORCE_.*|fno-exceptions|fno-rtti)$")
if(flags OR NOT command)
  message(FATAL_ERROR "The host is compiled with flags that it did not ask for:${flags}")
endif()
