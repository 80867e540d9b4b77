broadscope_sources(sources .)
add_executable(broadscope ${sources})
broadscope_target(broadscope)
target_link_libraries(broadscope PRIVATE broadscope::ui CLI11::CLI11)
