find_package(benchmark CONFIG REQUIRED)
find_package(embree 3 CONFIG REQUIRED)
find_package(Bullet MODULE REQUIRED)
hackles_require(RecastNavigation)
# Debian's libopencv-imgproc-dev has no CMake config.
find_path(opencv_include opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(opencv_core opencv_core REQUIRED)
find_library(opencv_imgproc opencv_imgproc REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hackles_bench ${sources})
hackles_compile_options(hackles_bench)
target_compile_definitions(hackles_bench PRIVATE HACKLES_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(hackles_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(hackles_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS} ${opencv_include})
target_link_libraries(hackles_bench PRIVATE hackles::stage benchmark::benchmark embree
                      ${BULLET_LIBRARIES} ${opencv_imgproc} ${opencv_core}
                      ${hackles_target_of_RecastNavigation})
