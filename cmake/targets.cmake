# How our own targets are defined and compiled. Nothing here reaches a host's targets.
include(${CMAKE_CURRENT_LIST_DIR}/warnings.cmake)

function(hackles_require package)
  hackles_find(${package} found)
  if(NOT found)
    message(FATAL_ERROR "Hackles needs ${package}. On Debian, ./dev installs it; "
                        "docs/building.md lists the packages.")
  endif()
endfunction()

function(hackles_compile_options target)
  target_compile_definitions(${target} PRIVATE ${HACKLES_GLM_MACROS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
    return()
  endif()
  # Fused multiply-adds would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  if(HACKLES_STRICT)
    target_compile_options(${target} PRIVATE ${hackles_strict_warnings})
  endif()
endfunction()

# Defines hackles::NAME from include/hackles/NAME and src/NAME. It is header-only if src/NAME
# holds no source.
#   USES      our components that it links
#   PUBLIC    packages that its headers include
#   PRIVATE   packages that its sources link
#   INLINED   header-only packages that its sources include; a host never needs them
#   TOOL      it is for tools: it may use exceptions, and is no part of hackles::hackles
function(hackles_component name)
  cmake_parse_arguments(arg "TOOL" "" "USES;PUBLIC;PRIVATE;INLINED" ${ARGN})
  set(target hackles_${name})
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hackles/${name}/*.hpp)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  if(name STREQUAL "hackles")
    set(headers ${PROJECT_SOURCE_DIR}/include/hackles/hackles.hpp)
  endif()
  foreach(package ${arg_PUBLIC} ${arg_PRIVATE} ${arg_INLINED})
    hackles_require(${package})
  endforeach()

  if(sources)
    set(scope PUBLIC)
    add_library(${target} ${sources})
    hackles_compile_options(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ${HACKLES_UNITY}
      UNITY_BUILD_BATCH_SIZE 0
      POSITION_INDEPENDENT_CODE ON
      WINDOWS_EXPORT_ALL_SYMBOLS ON
      DEFINE_SYMBOL ""  # So a static and a shared build compile alike.
      VISIBILITY_INLINES_HIDDEN ON
      VERSION ${PROJECT_VERSION}
      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    if(NOT MSVC)
      target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    if(HACKLES_STRICT AND NOT arg_TOOL AND NOT MSVC)
      target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
    endif()
    # Highway compiles a kernel file once per instruction set, by including it again.
    set(kernels ${sources})
    list(FILTER kernels INCLUDE REGEX "_kernels\\.cpp$")
    set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()

  add_library(hackles::${name} ALIAS ${target})
  target_compile_features(${target} ${scope} cxx_std_23)
  target_sources(${target} ${scope}
    FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include FILES ${headers})
  foreach(used ${arg_USES})
    target_link_libraries(${target} ${scope} hackles::${used})
  endforeach()
  foreach(package ${arg_PUBLIC})
    target_link_libraries(${target} ${scope} ${hackles_target_of_${package}})
  endforeach()
  if(sources)
    foreach(package ${arg_PRIVATE})
      target_link_libraries(${target} PRIVATE ${hackles_target_of_${package}})
    endforeach()
    foreach(package ${arg_INLINED})
      target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${hackles_target_of_${package}}>)
    endforeach()
  endif()

  set(host_packages ${arg_PUBLIC})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND host_packages ${arg_PRIVATE})
  endif()
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} HACKLES_USES "${arg_USES}" HACKLES_PACKAGES "${host_packages}")
  set_property(GLOBAL APPEND PROPERTY HACKLES_COMPONENTS ${name})
  if(NOT arg_TOOL)
    set_property(GLOBAL APPEND PROPERTY HACKLES_LIBRARY_COMPONENTS ${name})
  endif()
endfunction()

# Lets `target` include each file that matches `pattern` as "NAME.inc", a list of character codes.
function(hackles_embed target pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${digits}")
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${characters}")
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
