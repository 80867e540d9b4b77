# What a game links: no Qt, no Box2D, no parser.
broadscope_sources(sources base geometry objects broadphase contacts bullets)
add_library(broadscope_engine STATIC ${sources})
add_library(broadscope::engine ALIAS broadscope_engine)
broadscope_target(broadscope_engine)
target_include_directories(broadscope_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(broadscope_engine PRIVATE hwy::hwy Threads::Threads)

if(BROADSCOPE_ENGINE_ONLY)
    return()
endif()

find_package(box2d 2.4 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)

# Levels, physics, the simulation and file formats: everything else that needs no Qt.
broadscope_sources(sources physics level frame faults sim analysis history formats capture experiments)
add_library(broadscope_core STATIC ${sources})
add_library(broadscope::core ALIAS broadscope_core)
broadscope_target(broadscope_core)
target_link_libraries(broadscope_core PUBLIC broadscope::engine nlohmann_json::nlohmann_json PRIVATE box2d::box2d
                      pugixml::pugixml simdjson::simdjson ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(broadscope_core SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
