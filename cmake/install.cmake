# What `cmake --install` and the Debian package hold. An installation can be moved as a whole.
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/generated)
set(resources share/earthshine) # the program looks here, from its own folder's parent
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/earthshine)

install(CODE "if(NOT EXISTS \"${PROJECT_BINARY_DIR}/web/index.html\")
  message(WARNING \"The page has not been built, so `earthshine serve` will not work. Run `make` first.\")
endif()")
install(TARGETS earthshine RUNTIME DESTINATION bin)
# The dots make CMake copy a folder that is a link, and not the link.
install(DIRECTORY ${EARTHSHINE_PACK}/. DESTINATION ${resources}/pack PATTERN .steps EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/web/. DESTINATION ${resources}/web OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

add_custom_command(OUTPUT ${generated}/earthshine.1 ${generated}/earthshine.bash
  COMMAND earthshine manual > ${generated}/earthshine.1
  COMMAND earthshine manual --completion > ${generated}/earthshine.bash
  DEPENDS earthshine COMMENT "Writing the man page and the shell completion")
add_custom_target(manual ALL DEPENDS ${generated}/earthshine.1 ${generated}/earthshine.bash)
install(FILES ${generated}/earthshine.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/earthshine.bash RENAME earthshine
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(TARGETS ${public_libraries} EXPORT earthshine-targets)
install(DIRECTORY include/earthshine ${generated_include}/earthshine TYPE INCLUDE)
install(EXPORT earthshine-targets NAMESPACE earthshine:: DESTINATION ${package_folder})
configure_package_config_file(cmake/earthshine-config.cmake.in ${generated}/earthshine-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS resources)
write_basic_package_version_file(${generated}/earthshine-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/earthshine-config.cmake ${generated}/earthshine-config-version.cmake
  DESTINATION ${package_folder})

function(install_pkg_config pc_name pc_description needs)
  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  list(JOIN needs " -l" pc_private)
  configure_file(cmake/earthshine.pc.in ${generated}/${pc_name}.pc @ONLY)
  install(FILES ${generated}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
install_pkg_config(earthshine "${PROJECT_DESCRIPTION}" "${drawing_needs}")
install_pkg_config(earthshine-core "Earthshine's sky, almanac and atlas, with no GL" "${core_needs}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Earthshine project")
set(CPACK_PACKAGE_DESCRIPTION "A planetarium in the browser, a command line that takes physically exposed pictures
of the sky and of other worlds, and the C library behind both, with their data.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri, libgeotiff5, ca-certificates, tzdata")
# Debian 13 keeps names such as Asia/Calcutta, which browsers still give, in a package of their own.
if(EXISTS /var/lib/dpkg/info/tzdata-legacy.list)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", tzdata-legacy")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg")
include(CPack)
