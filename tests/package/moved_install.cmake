# Installs our own build, moves the install, and uses it from projects outside the checkout.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

install_and_move(${BUILD} ${moved_install})
run(${moved_install}/bin/hackles --version)

file(COPY ${SOURCE}/examples/minimal DESTINATION ${work})
build(${work}/minimal ${work}/minimal/build -DCMAKE_PREFIX_PATH=${moved_install}
      "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
run(${work}/minimal/build/minimal)
if(NOT output MATCHES "patrol : area.*suspected.*saw")
  message(FATAL_ERROR "The guard did not patrol and spot the player:\n${output}")
endif()

# A host that brings a baked level needs no Recast, and an unknown component is named.
file(WRITE ${work}/parts/CMakeLists.txt [[
cmake_minimum_required(VERSION 4.4)
project(parts CXX)
find_package(hackles REQUIRED COMPONENTS sim brains)
if(TARGET RecastNavigation::Detour OR TARGET hackles::navmesh OR NOT TARGET hackles::route)
  message(FATAL_ERROR "sim and brains loaded the wrong targets")
endif()
find_package(hackles QUIET COMPONENTS brians)
if(hackles_FOUND OR NOT hackles_NOT_FOUND_MESSAGE MATCHES "brians")
  message(FATAL_ERROR "an unknown component was accepted")
endif()
]])
configure(${work}/parts ${work}/parts/build -DCMAKE_PREFIX_PATH=${moved_install})
