# A host with old policies and no C++ standard, which gets Hackles in one WAY and builds the guide's
# program. GLM holds its macros, less GLM_FORCE_, and GAME_FLAGS the flags of its own code.
cmake_minimum_required(VERSION 3.16)
project(host VERSION 1.0 LANGUAGES CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

separate_arguments(GAME_FLAGS)
separate_arguments(GLM)
list(TRANSFORM GLM PREPEND GLM_FORCE_)
add_compile_definitions(${GLM})

if(OWN_JSON OR NOT WAY STREQUAL "find_package")
  find_package(nlohmann_json CONFIG REQUIRED)
  target_compile_definitions(nlohmann_json::nlohmann_json INTERFACE
    JSON_DIAGNOSTICS=1 JSON_USE_IMPLICIT_CONVERSIONS=0)
endif()

get_directory_property(cache_before CACHE_VARIABLES)
if(WAY STREQUAL "find_package")
  find_package(hackles REQUIRED)
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(hackles GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(hackles)
else()
  add_subdirectory(${PROJECT_BINARY_DIR}/_deps/hackles-src _deps/hackles-build)
endif()

# Beyond Hackles' own, only what find_package and FetchContent keep may enter the cache.
get_directory_property(leaks CACHE_VARIABLES)
list(REMOVE_ITEM leaks ${cache_before})
list(FILTER leaks EXCLUDE REGEX
     "^(HACKLES|hackles|FETCHCONTENT|FIND_PACKAGE|GIT)_|^(glm|hwy|RecastNavigation)_DIR$")
if(NOT HACKLES_INSTALL AND (leaks OR CMAKE_BUILD_TYPE))
  message(FATAL_ERROR "Hackles changed its host's cache: ${leaks} ${CMAKE_BUILD_TYPE}")
endif()

add_executable(game ../../../examples/guide/main.cpp)
target_compile_options(game PRIVATE ${GAME_FLAGS})
target_link_libraries(game PRIVATE hackles::hackles)
if(OWN_JSON)
  target_sources(game PRIVATE own_json.cpp)
  target_link_libraries(game PRIVATE nlohmann_json::nlohmann_json)
endif()
install(TARGETS game)
