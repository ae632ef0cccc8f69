# Sets `headers` to the public ones, and `compile` to a command that runs PROGRAM on them strictly.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

find_program(program ${PROGRAM} REQUIRED)
file(GLOB_RECURSE headers RELATIVE ${SOURCE}/include ${SOURCE}/include/*.hpp)

# A cross compiler must see GLM, and nothing else of this system's.
file(MAKE_DIRECTORY ${work}/third_party)
file(CREATE_LINK ${GLM_INCLUDE}/glm ${work}/third_party/glm SYMBOLIC)
include(${SOURCE}/cmake/warnings.cmake)
set(compile ${program} -std=c++23 -I${SOURCE}/include -isystem ${work}/third_party
            ${hackles_strict_warnings})

# Writes a file that includes each header, in order.
function(write_includes file)
  list(TRANSFORM ARGN REPLACE ".+" "#include <\\0>\n")
  file(WRITE ${work}/${file} ${ARGN})
endfunction()
