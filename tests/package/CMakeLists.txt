# Each test runs one script of this folder, which builds projects as a host would.
# See docs/building.md.

# script_test(NAME SCRIPT [SETS fixture] [NEEDS fixture] [WITH VARIABLE=VALUE...])
function(script_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "SETS;NEEDS" WITH)
  list(TRANSFORM arg_WITH PREPEND -D)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DSHARED_WORK=${CMAKE_CURRENT_BINARY_DIR}/work -DNAME=${name} ${arg_WITH}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
  set_tests_properties(${name} PROPERTIES
    FIXTURES_SETUP "${arg_SETS}" FIXTURES_REQUIRED "${arg_NEEDS}")
endfunction()

if(HACKLES_INSTALL)
  script_test(Package.AMovedInstallGetsAGuardPatrolling moved_install SETS install)
  if(PROJECT_IS_TOP_LEVEL)
    script_test(Package.TheGuideWorksFromAnArchive guide_from_archive)
  endif()
  # Both run `cmake --install`, which writes a manifest into the build folder.
  get_directory_property(installing TESTS)
  set_tests_properties(${installing} PROPERTIES RESOURCE_LOCK install_manifest)

  script_test(SlowHost.WithoutExceptionsOrRttiAndWithAlignedGlm hostile_host NEEDS install WITH
    "FLAGS=-fno-exceptions -fno-rtti"
    "GLM=INTRINSICS DEFAULT_ALIGNED_GENTYPES EXPLICIT_CTOR LEFT_HANDED DEPTH_ZERO_TO_ONE INLINE")
  script_test(SlowHost.WithItsOwnJsonAndSwizzles hostile_host NEEDS install WITH
    OWN_JSON=ON "GLM=SWIZZLE PRECISION_MEDIUMP_FLOAT UNRESTRICTED_GENTYPE")
  script_test(SlowHost.WithAPlainGlm hostile_host NEEDS install WITH
    "GLM=PURE XYZW_ONLY SINGLE_ONLY QUAT_DATA_WXYZ")
  script_test(SlowHost.IsToldOfGlmMacrosThatMustMatch mismatched_glm NEEDS install)
endif()

# These three share one build folder, so that the library is compiled once.
script_test(SlowPackage.FetchContentBuildsItStatic fetch_content SETS fetched)
script_test(SlowPackage.AddSubdirectoryBuildsItShared add_subdirectory NEEDS fetched SETS shared)
script_test(SlowPackage.ASharedInstallCanBeMoved shared_install NEEDS shared)

set(HACKLES_HEADERS_ALONE Gcc CACHE STRING
    "Which of Gcc, Clang and MinGW are tested on each header alone, at minutes each")
get_target_property(glm_folders glm::glm INTERFACE_INCLUDE_DIRECTORIES)
find_path(HACKLES_GLM_INCLUDE glm/vec3.hpp HINTS ${glm_folders} REQUIRED)
set(compilers Gcc Clang MinGW)
set(programs g++ clang++-22 x86_64-w64-mingw32-g++-posix)
foreach(compiler program IN ZIP_LISTS compilers programs)
  set(with PROGRAM=${program} GLM_INCLUDE=${HACKLES_GLM_INCLUDE})
  script_test(SlowHeaders.AllAreFreeOfWarningsWith${compiler} headers_together WITH ${with})
  if(compiler IN_LIST HACKLES_HEADERS_ALONE)
    script_test(SlowHeaders.EachCompilesAloneWith${compiler} headers_alone WITH ${with})
  endif()
endforeach()

# Lets lint see it.
add_library(own_json OBJECT EXCLUDE_FROM_ALL host/own_json.cpp)
hackles_compile_options(own_json)
hackles_require(nlohmann_json)
target_link_libraries(own_json PRIVATE hackles::json nlohmann_json::nlohmann_json)
