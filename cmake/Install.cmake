# `cmake --install` and the Debian package. The binary finds share/orrery from its own place, so any prefix works.
install(TARGETS orrery DESTINATION bin)
install(PROGRAMS data/tools/make-tiles DESTINATION bin RENAME orrery-make-tiles)
install(DIRECTORY data DESTINATION share/orrery PATTERN tools EXCLUDE PATTERN de440.bin EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/orrery/web DESTINATION share/orrery)
install(PROGRAMS data/tools/make-city DESTINATION share/orrery/tools)
install(DIRECTORY data/tools/cities DESTINATION share/orrery/tools PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/orrery RENAME copyright)
install(FILES docs/deploy.md docker/haproxy.cfg DESTINATION share/doc/orrery)
install(FILES cmake/package/orrery.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME orrery)
set(CPACK_PACKAGE_CONTACT "The Orrery project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Streams the solar system, the stars and code cities to a browser")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps does not see them.
string(REGEX MATCH "^[0-9]+" avformat_major ${pc_avformat_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libavformat${avformat_major}, libegl1, libegl-mesa0, libgl1-mesa-dri, libopengl0, passwd, tzdata, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${PROJECT_SOURCE_DIR}/cmake/package/postinst ${PROJECT_SOURCE_DIR}/cmake/package/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
