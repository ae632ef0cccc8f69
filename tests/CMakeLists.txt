find_package(GTest CONFIG REQUIRED)
hackles_require(RecastNavigation)
hackles_require(hwy)
include(GoogleTest)

# One program per folder, compiled in unity batches: GoogleTest's headers cost more than most tests.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${entries})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  set(target test_${folder})
  add_executable(${target} ${sources})
  hackles_compile_options(${target})
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE HACKLES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE hackles::stage GTest::gmock_main hwy::hwy
                        ${hackles_target_of_RecastNavigation})
  # Suites named Slow* run only in `./dev test --full`.
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endforeach()

add_subdirectory(fuzz)

# All that the thread sanitizer needs.
add_custom_target(thread_tests)
add_dependencies(thread_tests test_threads test_crt)

target_compile_definitions(test_cli PRIVATE HACKLES_PROGRAM="$<TARGET_FILE:hackles_cli>")
add_dependencies(test_cli hackles_cli)
include(sandbox/window.cmake)
include(ogre/ogre.cmake)
add_subdirectory(package)
