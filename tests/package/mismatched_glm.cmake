# With these macros on one side only, a host would link and then crash, or fail to link.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

configure(${host} ${work} -DWAY=find_package -DCMAKE_PREFIX_PATH=${moved_install})
foreach(macros CTOR_INIT SIZE_T_LENGTH "SWIZZLE INTRINSICS")
  configure(${host} ${work} -DGLM=${macros} -DGAME_FLAGS=-Wfatal-errors)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${work} --target game
                  OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX MATCH "^[A-Z_]+" first ${macros})
  if(NOT output MATCHES "error[^\n]*GLM_FORCE_${first}[^\n]*HACKLES_GLM_MACROS")
    message(FATAL_ERROR "A host with ${macros} was not told what to do:\n${output}")
  endif()
endforeach()
