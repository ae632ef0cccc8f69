# Runs the guide's program in a host that has FLAGS, the macros in GLM and perhaps OWN_JSON, against
# an install that was built with none of them.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build(${host} ${work} -DWAY=find_package -DCMAKE_PREFIX_PATH=${moved_install}
      -DGAME_FLAGS=${FLAGS} -DGLM=${GLM} -DOWN_JSON=${OWN_JSON})
expect_a_guard(${work}/game)

if(OWN_JSON)
  file(GLOB_RECURSE library ${moved_install}/libhackles_json.*)
  run(nm --demangle ${library})
  if(NOT output MATCHES "hackles::json::parse" OR output MATCHES "[^_]nlohmann::[^\n]*")
    message(FATAL_ERROR "The linker could mix our JSON library with a host's: ${CMAKE_MATCH_0}")
  endif()
endif()
