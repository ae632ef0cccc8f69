add_executable(crt_contact_sheet EXCLUDE_FROM_ALL contact_sheet.cpp)
hackles_compile_options(crt_contact_sheet)
target_link_libraries(crt_contact_sheet PRIVATE hackles::stage)

find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2)
  add_executable(access_tuner main.cpp)
  hackles_compile_options(access_tuner)
  target_link_libraries(access_tuner PRIVATE
    hackles::crt $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
  add_test(NAME SlowAccessTuner.CanBePlayedThroughInARealWindow
           COMMAND ${PROJECT_SOURCE_DIR}/tests/crt/play_access_tuner.sh $<TARGET_FILE:access_tuner>)
endif()
