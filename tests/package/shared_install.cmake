# Installs the shared build of add_subdirectory.cmake, moves it, and uses it from a host that cannot
# find Highway.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

build(${host} ${subproject} -DHACKLES_INSTALL=ON)
install_and_move(${subproject} "${work}/moved here")
load_cache(${subproject} READ_WITH_PREFIX built_with_ GLM)
file(REMOVE_RECURSE ${subproject})

build(${host} ${work}/build -DWAY=find_package "-DCMAKE_PREFIX_PATH=${work}/moved here"
      -DGLM=${built_with_GLM} -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON)
expect_a_guard(${work}/build/game)
