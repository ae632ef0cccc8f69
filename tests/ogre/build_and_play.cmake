# Installs the build in BUILD, builds a copy of examples/ogre against that alone, and plays it.

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
file(COPY ${SOURCE}/examples/ogre/ DESTINATION ${WORK}/game)
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/prefix OUTPUT_QUIET)
run(${CMAKE_COMMAND} -G Ninja -S game -B build -DCMAKE_CXX_COMPILER=${COMPILER}
    -DCMAKE_PREFIX_PATH=${WORK}/prefix -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
run(${CMAKE_COMMAND} --build build)
run(xvfb-run --auto-servernum "--server-args=-screen 0 1024x600x24 -noreset"
    ${CMAKE_CURRENT_LIST_DIR}/play.sh ${WORK}/build/night_shift)
