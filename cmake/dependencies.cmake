# Finds third-party packages, both for our build and for the installed hackles-config.cmake.
# A target that the host's build already defines wins.

set(hackles_target_of_glm glm::glm)
set(hackles_target_of_hwy hwy::hwy)
set(hackles_target_of_nlohmann_json nlohmann_json::nlohmann_json)
set(hackles_target_of_assimp assimp::assimp)
set(hackles_target_of_stb stb::stb)
set(hackles_target_of_Threads Threads::Threads)
set(hackles_target_of_CLI11 CLI11::CLI11)
set(hackles_target_of_SDL2 SDL2::SDL2)
set(hackles_target_of_imgui imgui::imgui)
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

# Debian ships Dear ImGui without a CMake config, with its back ends built in and stb left out.
function(hackles_find_bare_imgui)
  find_path(HACKLES_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui)
  find_library(HACKLES_IMGUI_LIBRARY imgui)
  hackles_find(stb has_stb)
  if(HACKLES_IMGUI_INCLUDE AND HACKLES_IMGUI_LIBRARY AND has_stb)
    add_library(imgui::imgui UNKNOWN IMPORTED)
    set_target_properties(imgui::imgui PROPERTIES IMPORTED_LOCATION "${HACKLES_IMGUI_LIBRARY}")
    target_include_directories(imgui::imgui INTERFACE
      "${HACKLES_IMGUI_INCLUDE}" "${HACKLES_IMGUI_INCLUDE}/backends")
    target_link_libraries(imgui::imgui INTERFACE stb::stb)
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
  elseif(NOT TARGET ${target} AND package STREQUAL "imgui")
    hackles_find_bare_imgui()
  endif()
  if(TARGET ${target})
    set(${found} TRUE PARENT_SCOPE)
  else()
    set(${found} FALSE PARENT_SCOPE)
  endif()
endfunction()
