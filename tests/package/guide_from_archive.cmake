# Packs our own build, unpacks it, and builds a project made of nothing but the guide's blocks.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

function(paste language file)
  file(READ ${SOURCE}/docs/guide.md rest)
  while(rest MATCHES "```${language}\n(([^`]+|`[^`])*)```(.*)")
    file(APPEND ${file} "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_3}")
  endwhile()
endfunction()

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -G TGZ -B ${work}/packed)
file(GLOB archive ${work}/packed/hackles-*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work}/unpacked)
file(REMOVE_RECURSE ${work}/packed)
file(GLOB prefix ${work}/unpacked/*)
run(${prefix}/bin/hackles --version)

paste(cmake ${work}/game/CMakeLists.txt)
paste(cpp ${work}/game/main.cpp)
build(${work}/game ${work}/game/build -DCMAKE_PREFIX_PATH=${prefix}
      "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
expect_a_guard(${work}/game/build/game)
