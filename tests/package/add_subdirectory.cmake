# Has the host of fetch_content.cmake add the same sources as a subdirectory, and link them shared.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# The linker refuses undefined symbols, and records every library that it is given.
build(${host} ${subproject} -DWAY=add_subdirectory -DBUILD_SHARED_LIBS=ON
      -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined,--no-as-needed)
expect_a_guard(${subproject}/game)

set(needs_of_influence hwy)
set(needs_of_mesh hwy)
set(needs_of_crt hwy)
set(needs_of_perception hwy)
set(needs_of_navmesh Recast Detour)
set(needs_of_sim hackles_influence hackles_perception)
set(needs_of_brains hackles_json hackles_sim ${needs_of_sim})
set(needs_of_recording hackles_sim ${needs_of_sim})

file(GLOB libraries ${subproject}/_deps/hackles-build/src/libhackles_*.so)
if(NOT libraries MATCHES "libhackles_sim")
  message(FATAL_ERROR "No shared libraries were built")
endif()
set(ENV{LC_ALL} C)
foreach(library ${libraries})
  string(REGEX REPLACE ".*libhackles_(.*)\\.so" "\\1" name ${library})
  run(readelf -d ${library})
  string(REGEX MATCHALL "Shared library: .lib[^.]+" needs "${output}")
  list(TRANSFORM needs REPLACE "Shared library: .lib" "")
  list(REMOVE_ITEM needs stdc++ m gcc_s c)
  list(SORT needs)
  list(SORT needs_of_${name})
  if(NOT "${needs}" STREQUAL "${needs_of_${name}}")
    message(SEND_ERROR "${name} needs \"${needs}\", not \"${needs_of_${name}}\"")
  endif()
endforeach()
