# Frozen: never edit this file. See README.md.
cmake_minimum_required(VERSION 3.22)
project(frozen C CXX)
enable_testing()

find_package(broadscope 0.1 REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_program(BROADSCOPE broadscope REQUIRED)
find_path(C_CLIENT_FOLDER broadscope_capture.h REQUIRED)
find_path(SCRIPT_CLIENT_FOLDER broadscope_capture.py PATH_SUFFIXES share/broadscope/clients REQUIRED)

# Each line of headers.txt is an installed header, and a name that it must provide when it is included on its own.
file(STRINGS headers.txt rows)
foreach(row IN LISTS rows)
    string(REGEX MATCH "(.+) (.+)" row "${row}")
    string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} stem)
    file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "#include \"core/${CMAKE_MATCH_1}\"\nusing broadscope::${CMAKE_MATCH_2};\n")
    list(APPEND header_sources ${PROJECT_BINARY_DIR}/${stem}.cpp)
    string(APPEND all_headers "#include \"core/${CMAKE_MATCH_1}\"\n")
endforeach()
file(CONFIGURE OUTPUT all_headers.h CONTENT "${all_headers}")

add_executable(engine engine.cpp ${header_sources})
target_include_directories(engine PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(engine PRIVATE broadscope::engine)
add_test(NAME engine COMMAND engine)

add_executable(c_client c_client.c)
add_executable(c_client_off c_client.c)
target_compile_definitions(c_client_off PRIVATE BROADSCOPE_CAPTURE_OFF)
set_target_properties(c_client c_client_off PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_executable(box2d_client box2d_client.cpp)
target_link_libraries(box2d_client PRIVATE box2d::box2d)
foreach(target c_client c_client_off box2d_client)
    target_include_directories(${target} PRIVATE ${C_CLIENT_FOLDER})
endforeach()

# Plays a game that writes a trace, and checks what the installed program finds in that trace.
function(add_client_test name expected)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DGAME=${ARGN}" -DTRACE=${name}.trace -DEXPECTED=${expected}
                                  -DBROADSCOPE=${BROADSCOPE} -P ${PROJECT_SOURCE_DIR}/check_trace.cmake)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "PYTHONDONTWRITEBYTECODE=1;PYTHONPATH=${SCRIPT_CLIENT_FOLDER};LUA_PATH=${SCRIPT_CLIENT_FOLDER}/?.lua")
endfunction()

add_client_test(c missed $<TARGET_FILE:c_client>)
add_client_test(c_off no-trace $<TARGET_FILE:c_client_off>)
add_client_test(box2d clean $<TARGET_FILE:box2d_client>)
find_program(PYTHON python3)
if(PYTHON)
    add_client_test(python missed ${PYTHON} ${PROJECT_SOURCE_DIR}/python_client.py)
endif()
find_program(LUA lua5.4)
if(LUA)
    add_client_test(lua missed ${LUA} ${PROJECT_SOURCE_DIR}/lua_client.lua)
endif()
