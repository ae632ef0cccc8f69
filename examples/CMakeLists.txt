# Each file in modules/ is a whole program that links only the component it is named for.
file(GLOB sources CONFIGURE_DEPENDS modules/*.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM component)
  add_executable(example_${component} ${source})
  hackles_compile_options(example_${component})
  set_target_properties(example_${component} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  target_link_libraries(example_${component} PRIVATE hackles::${component})
  add_test(NAME Example.${component} COMMAND example_${component})
endforeach()
