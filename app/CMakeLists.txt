broadscope_sources(sources .)
add_executable(broadscope ${sources})
broadscope_target(broadscope)
# So that an installed copy still finds a Qt that is not the system's.
set_target_properties(broadscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(broadscope PRIVATE broadscope::ui CLI11::CLI11)

if(NOT WIN32)
    return()
endif()

# A Windows program either has a console or has none. So broadscope.exe is for icons, and broadscope.com, which a shell
# prefers, is the same code for a console.
enable_language(RC)
configure_file(${PROJECT_SOURCE_DIR}/resources/windows/broadscope.rc.in broadscope.rc)
target_sources(broadscope PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/broadscope.rc)
add_executable(broadscope_console $<TARGET_OBJECTS:broadscope>)
target_link_libraries(broadscope_console PRIVATE broadscope::ui CLI11::CLI11)
set_target_properties(broadscope_console PROPERTIES OUTPUT_NAME broadscope SUFFIX .com PDB_NAME broadscope_console
                      ARCHIVE_OUTPUT_NAME broadscope_console LINKER_LANGUAGE CXX)
set_target_properties(broadscope PROPERTIES WIN32_EXECUTABLE ON qt_no_entrypoint ON)
add_dependencies(broadscope_console broadscope)
if(MSVC)
    target_link_options(broadscope PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO)
    target_link_options(broadscope_console PRIVATE /MANIFEST:NO)
endif()
