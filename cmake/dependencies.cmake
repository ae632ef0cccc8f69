# Finds third-party packages, both for our build and for the installed hackles-config.cmake.
# A target that the host's build already defines wins.

set(hackles_target_of_glm glm::glm)
set(hackles_target_of_hwy hwy::hwy)
set(hackles_target_of_nlohmann_json nlohmann_json::nlohmann_json)
set(hackles_target_of_assimp assimp::assimp)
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

# Defines the targets of `package` if it can, and sets `found` to whether they exist.
function(hackles_find package found)
  list(GET hackles_target_of_${package} 0 target)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
  endif()
  if(NOT TARGET ${target} AND package STREQUAL "RecastNavigation")
    hackles_find_bare_recast()
  endif()
  if(TARGET ${target})
    set(${found} TRUE PARENT_SCOPE)
  else()
    set(${found} FALSE PARENT_SCOPE)
  endif()
endfunction()
