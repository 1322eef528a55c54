# Installs the headers, and the files that find_package(ElemOps) reads. Targets
# add themselves with elemops_install.

include(CMakePackageConfigHelpers)

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(FILES LICENSE TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ElemOps)
set(config ${PROJECT_BINARY_DIR}/package/ElemOpsConfig)
configure_package_config_file(cmake/ElemOpsConfig.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR
  NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${config}Version.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${package_dir})
install(EXPORT ElemOpsTargets NAMESPACE ElemOps:: DESTINATION ${package_dir})
