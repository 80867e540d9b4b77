# What a game links: no Qt, no Box2D, no parser.
broadscope_sources(sources ${broadscope_engine_folders})
add_library(broadscope_engine STATIC ${sources})
add_library(broadscope::engine ALIAS broadscope_engine)
broadscope_target(broadscope_engine)
set_target_properties(broadscope_engine PROPERTIES EXPORT_NAME engine)
target_include_directories(broadscope_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(broadscope_engine PRIVATE hwy::hwy Threads::Threads)

if(NOT broadscope_has_core)
    return()
endif()

# Levels, physics, the simulation and file formats: everything else that needs no Qt.
broadscope_sources(sources physics level frame inspectors faults sim reach analysis history formats capture sources
                   experiments course grading files)
add_library(broadscope_core STATIC ${sources})
add_library(broadscope::core ALIAS broadscope_core)
broadscope_target(broadscope_core)
target_link_libraries(broadscope_core PUBLIC broadscope::engine fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE pugixml::pugixml simdjson::simdjson ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(broadscope_core SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
broadscope_use_box2d(broadscope_core)
