# Finds third-party packages, both for our build and for the installed hackles-config.cmake.
# A target that the host's build already defines wins.

set(hackles_target_of_glm glm::glm)
set(hackles_target_of_hwy hwy::hwy)
set(hackles_target_of_nlohmann_json nlohmann_json::nlohmann_json)
set(hackles_target_of_assimp assimp::assimp)
set(hackles_target_of_stb stb::stb)
set(hackles_target_of_Threads Threads::Threads)
set(hackles_target_of_CLI11 CLI11::CLI11)
set(hackles_target_of_RecastNavigation RecastNavigation::Recast RecastNavigation::Detour)

# Debian ships Recast and Detour without a CMake config.
function(hackles_find_bare_recast)
  find_path(HACKLES_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
  foreach(part Recast Detour)
    find_library(HACKLES_${part}_LIBRARY ${part})
    if(HACKLES_RECAST_INCLUDE AND HACKLES_${part}_LIBRARY)
      add_library(RecastNavigation::${part} UNKNOWN IMPORTED)
      set_target_properties(RecastNavigation::${part} PROPERTIES
        IMPORTED_LOCATION "${HACKLES_${part}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${HACKLES_RECAST_INCLUDE}")
    endif()
  endforeach()
endfunction()

# stb has no CMake config. Debian ships it built; elsewhere the one file that uses it compiles it.
function(hackles_find_bare_stb)
  find_path(HACKLES_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
  find_library(HACKLES_STB_LIBRARY stb)
  if(HACKLES_STB_INCLUDE)
    add_library(stb::stb INTERFACE IMPORTED)
    target_include_directories(stb::stb INTERFACE "${HACKLES_STB_INCLUDE}")
    if(HACKLES_STB_LIBRARY)
      target_link_libraries(stb::stb INTERFACE "${HACKLES_STB_LIBRARY}")
    else()
      target_compile_definitions(stb::stb INTERFACE STB_IMAGE_IMPLEMENTATION STB_IMAGE_STATIC
                                 STB_IMAGE_WRITE_IMPLEMENTATION STB_IMAGE_WRITE_STATIC)
    endif()
  endif()
endfunction()

# Defines the targets of `package` if it can, and sets `found` to whether they exist.
function(hackles_find package found)
  list(GET hackles_target_of_${package} 0 target)
  if(NOT TARGET ${target} AND package STREQUAL "Threads")
    find_package(Threads QUIET)
  elseif(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
  endif()
  if(NOT TARGET ${target} AND package STREQUAL "RecastNavigation")
    hackles_find_bare_recast()
  elseif(NOT TARGET ${target} AND package STREQUAL "stb")
    hackles_find_bare_stb()
  endif()
  if(TARGET ${target})
    set(${found} TRUE PARENT_SCOPE)
  else()
    set(${found} FALSE PARENT_SCOPE)
  endif()
endfunction()
