if(HACKLES_INSTALL)
  add_test(NAME SlowOgre.TheGameBuildsAgainstAnInstallAndCanBePlayed
           COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/ogre
                   -P ${CMAKE_CURRENT_LIST_DIR}/build_and_play.cmake)
endif()
