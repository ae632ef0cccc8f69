cmake_minimum_required(VERSION 4.4)
project(game LANGUAGES CXX)

find_package(hackles REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE hackles::hackles)
