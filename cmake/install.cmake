# Each component has an export file of its own, so that find_package loads, and needs the
# dependencies of, only those that the host asks for.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hackles)
get_property(components GLOBAL PROPERTY HACKLES_COMPONENTS)
set(component_table "")
foreach(name ${components})
  install(TARGETS hackles_${name} EXPORT hackles-${name} FILE_SET HEADERS)
  install(EXPORT hackles-${name} NAMESPACE hackles:: DESTINATION ${config_dir}/components)
  get_target_property(uses hackles_${name} HACKLES_USES)
  get_target_property(packages hackles_${name} HACKLES_PACKAGES)
  string(APPEND component_table "set(hackles_uses_of_${name} ${uses})\n"
                                "set(hackles_packages_of_${name} ${packages})\n")
endforeach()
if(HACKLES_BUILD_TOOLS)
  install(TARGETS hackles_cli)
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/hackles-config.cmake.in hackles-config.cmake @ONLY)
write_basic_package_version_file(hackles-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hackles-config.cmake
              ${PROJECT_BINARY_DIR}/hackles-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake
        DESTINATION ${config_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
