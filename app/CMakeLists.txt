broadscope_sources(sources .)
add_executable(broadscope ${sources})
broadscope_target(broadscope)
# So that an installed copy still finds a Qt that is not the system's.
set_target_properties(broadscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(broadscope PRIVATE broadscope::ui CLI11::CLI11)
