cmake_minimum_required(VERSION 4.4)
project(night_shift LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(hackles REQUIRED)
find_package(OGRE 1.12 CONFIG REQUIRED COMPONENTS Bites Overlay)
find_package(Bullet REQUIRED)
find_file(FONT DejaVuSansMono.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu REQUIRED)

add_executable(night_shift
  adapter.cpp character.cpp game.cpp layout.cpp physics.cpp tracker.cpp # These know nothing of OGRE.
  hud.cpp main.cpp scene.cpp)
target_compile_definitions(night_shift PRIVATE FONT_FILE="${FONT}")
target_include_directories(night_shift SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(night_shift PRIVATE hackles::hackles OgreBites OgreOverlay ${BULLET_LIBRARIES})
