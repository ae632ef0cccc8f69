option(HACKLES_BUILD_WINDOW "Build hackles view, if SDL2 and Dear ImGui are found" ON)

function(hackles_sandbox_library target pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
  hackles_compile_options(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HACKLES_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# All that needs no window.
hackles_sandbox_library(hackles_sandbox *.cpp hackles::stage)

if(HACKLES_BUILD_WINDOW)
  hackles_find(SDL2 has_sdl)
  hackles_find(imgui has_imgui)
endif()
if(has_sdl AND has_imgui)
  hackles_sandbox_library(hackles_window window/*.cpp hackles_sandbox imgui::imgui SDL2::SDL2)
  target_link_libraries(hackles_cli PRIVATE hackles_window)
  set_source_files_properties(../cli/view.cpp TARGET_DIRECTORY hackles_cli
                              PROPERTIES COMPILE_DEFINITIONS HACKLES_HAS_WINDOW)
else()
  message(STATUS "Hackles: building without the window, which needs SDL2 and Dear ImGui")
endif()
