cmake_minimum_required(VERSION 4.4)
project(minimal LANGUAGES CXX)

find_package(hackles REQUIRED)
add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE hackles::hackles)
