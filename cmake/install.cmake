# Defines what `cmake --install` and the Debian package contain.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/broadscope)
install(TARGETS broadscope_engine EXPORT broadscope-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/broadscope)
install(EXPORT broadscope-targets NAMESPACE broadscope:: DESTINATION ${package_folder})
# Later releases stay compatible with earlier ones.
write_basic_package_version_file(broadscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/broadscope-config.cmake ${PROJECT_BINARY_DIR}/broadscope-config-version.cmake
        DESTINATION ${package_folder})
list(TRANSFORM broadscope_engine_folders PREPEND core/ OUTPUT_VARIABLE folders)
install(DIRECTORY ${folders} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/broadscope/core FILES_MATCHING PATTERN *.h)

file(GLOB client_headers core/capture/client/*.h)
install(FILES ${client_headers} TYPE INCLUDE)
install(DIRECTORY core/capture/client/ DESTINATION ${CMAKE_INSTALL_DATADIR}/broadscope/clients
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/broadscope PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN examples EXCLUDE)

if(NOT broadscope_has_window)
    return()
endif()

install(TARGETS broadscope)
if(WIN32)
    install(TARGETS broadscope_console)
endif()
install(DIRECTORY resources/lab resources/lessons resources/levels resources/recordings DESTINATION ${CMAKE_INSTALL_DATADIR}/broadscope)
install(FILES resources/broadscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/icons/broadscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES resources/broadscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Broadscope developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Broadscope draws the insides of a collision engine live, audits levels and
other games' traces for missed pairs, and teaches each optimisation.
It comes with its engine as a C++ library, and with adapters for Godot,
Unity, Phaser, Box2D and other engines.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These packages are loaded at run time, so dpkg-shlibdeps cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, libhwy-dev, qt6-image-formats-plugins, qt6-wayland")
include(CPack)
