cmake_minimum_required(VERSION 3.22)
project(engine_game CXX)

# Either an installed Broadscope, or with -DBROADSCOPE_SOURCE=FOLDER a copy of its source.
if(BROADSCOPE_SOURCE)
    add_subdirectory(${BROADSCOPE_SOURCE} broadscope)
else()
    find_package(broadscope 0.1 REQUIRED)
endif()

add_executable(engine_game main.cpp)
target_link_libraries(engine_game PRIVATE broadscope::engine)
