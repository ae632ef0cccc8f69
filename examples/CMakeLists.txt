# Each file in modules/ is a whole program that links only the components whose headers it includes.
file(GLOB sources CONFIGURE_DEPENDS modules/*.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  file(STRINGS ${source} components REGEX "^#include <hackles/")
  list(TRANSFORM components REPLACE "#include <hackles/([a-z]+).*" "hackles::\\1")
  add_executable(example_${name} ${source})
  hackles_compile_options(example_${name})
  target_compile_options(example_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  set_target_properties(example_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  target_link_libraries(example_${name} PRIVATE ${components})
  add_test(NAME Example.${name} COMMAND example_${name})
endforeach()

add_subdirectory(access_tuner)

# The packaging test builds and runs it as a host would. This target lets lint see it.
add_executable(example_minimal EXCLUDE_FROM_ALL minimal/main.cpp)
hackles_compile_options(example_minimal)
target_link_libraries(example_minimal PRIVATE hackles::hackles)
add_executable(example_guide EXCLUDE_FROM_ALL guide/main.cpp)
hackles_compile_options(example_guide)
target_link_libraries(example_guide PRIVATE hackles::hackles)

# Likewise the game, which tests/ogre builds and plays.
find_package(OGRE 1.12 CONFIG QUIET COMPONENTS Bites Overlay)
find_package(Bullet QUIET)
if(OGRE_FOUND AND BULLET_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS ogre/*.cpp)
  add_library(example_ogre OBJECT EXCLUDE_FROM_ALL ${sources})
  hackles_compile_options(example_ogre)
  set_target_properties(example_ogre PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(example_ogre PRIVATE FONT_FILE="")
  target_include_directories(example_ogre SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(example_ogre PRIVATE hackles::hackles OgreBites OgreOverlay)
endif()
