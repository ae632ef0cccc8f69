# Each file here is a libFuzzer target. See docs/limits.md.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

function(hackles_fuzz_options target)
  hackles_compile_options(${target})
  target_include_directories(${target} PRIVATE ..)
  target_compile_definitions(${target} PRIVATE HACKLES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE hackles::stage)
endfunction()

if(HACKLES_BUILD_FUZZERS)
  add_custom_target(fuzzers)
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    hackles_fuzz_options(fuzz_${name})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
else()
  # Lets lint see them all as one file, in which each entry point gets a name of its own.
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  hackles_fuzz_options(fuzz_sources)
  set_target_properties(fuzz_sources PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID LLVMFuzzerTestOneInput)
endif()
