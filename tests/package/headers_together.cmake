# All public headers in one file; on Windows, after <windows.h>.
include(${CMAKE_CURRENT_LIST_DIR}/headers.cmake)

write_includes(all.cpp ${CMAKE_CURRENT_LIST_DIR}/after_windows.hpp ${headers})
run(${compile} -fsyntax-only all.cpp)
