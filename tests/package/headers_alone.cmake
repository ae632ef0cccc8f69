# Compiles each public header after nothing that it does not include itself.
#
# A file for each would take too long. So one file takes a chain of headers, each of which includes
# all those before it, and chains that include `base` start from a precompiled copy of that.
# Precompiling the standard library instead would hide a missing include.
include(${CMAKE_CURRENT_LIST_DIR}/headers.cmake)

set(base hackles/core/fields.hpp)

foreach(header ${headers})
  file(STRINGS ${SOURCE}/include/${header} direct_${header} REGEX "^#include <hackles/")
  list(TRANSFORM direct_${header} REPLACE ".*<(.*)>.*" "\\1")
endforeach()

# `within_HEADER` is all of ours that it includes, at any depth.
foreach(header ${headers})
  set(within_${header} "")
  set(open ${direct_${header}})
  while(open)
    list(POP_BACK open next)
    if(NOT next IN_LIST within_${header})
      list(APPEND within_${header} ${next})
      list(APPEND open ${direct_${next}})
    endif()
  endwhile()
  list(LENGTH within_${header} count)
  if(base IN_LIST within_${header})
    list(APPEND with_base "${count} ${header}")
  else()
    list(APPEND without_base "${count} ${header}")
  endif()
endforeach()
foreach(group with_base without_base)
  list(SORT ${group} COMPARE NATURAL ORDER DESCENDING)
  list(TRANSFORM ${group} REPLACE "^[0-9]+ " "")
endforeach()

if(PROGRAM MATCHES "mingw")
  set(shim ${CMAKE_CURRENT_LIST_DIR}/old_mingw.hpp)
endif()
write_includes(base.hpp ${shim} ${base})
run(${compile} -x c++-header base.hpp -o base.hpp.gch)

# Covers the headers, which come largest first, with chains. ARGN are further flags.
function(compile_in_chains left)
  while(left)
    list(POP_FRONT left first)
    set(chain ${first})
    foreach(header ${left})
      if(header IN_LIST within_${first})
        list(PREPEND chain ${header})
        set(first ${header})
      endif()
    endforeach()
    list(REMOVE_ITEM left ${chain})
    write_includes(chain.cpp ${shim} ${chain})
    run(${compile} ${ARGN} -fsyntax-only chain.cpp)
  endwhile()
endfunction()

compile_in_chains("${without_base}")
compile_in_chains("${with_base}" -include base.hpp -Winvalid-pch)
file(REMOVE ${work}/base.hpp.gch)
