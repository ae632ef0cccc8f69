target_link_libraries(test_sandbox PRIVATE hackles_sandbox)
if(TARGET hackles_window)
  add_test(NAME View.WithoutADisplayItNamesRunSvg
           COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY SDL_VIDEODRIVER=dummy
                   $<TARGET_FILE:hackles_cli> view ${PROJECT_SOURCE_DIR}/levels/station.level.json)
  set_tests_properties(View.WithoutADisplayItNamesRunSvg PROPERTIES TIMEOUT 60
                       PASS_REGULAR_EXPRESSION "there is no display.*run --svg")
  add_test(NAME SlowView.CanBePlayedTunedAndScrubbedInARealWindow
           COMMAND ${CMAKE_CURRENT_LIST_DIR}/drive_window.sh $<TARGET_FILE:hackles_cli>)
endif()
