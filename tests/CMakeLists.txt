enable_language(C)
if(WIN32)
    enable_language(RC)
endif()
find_package(Qt6 6.4 REQUIRED COMPONENTS Test Network)

# Two executables keep linking quick. Each file named *_test.cpp holds one suite, which is one CTest test.
function(broadscope_test_program name)
    broadscope_sources(sources ${ARGN})
    add_executable(${name} ${sources})
    broadscope_target(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE broadscope_test_support)
    if(WIN32)
        target_sources(${name} PRIVATE support/manifest.rc)
    endif()
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(suite ${source} NAME_WE)
        add_test(NAME ${suite} COMMAND ${name} ${suite})
        set_tests_properties(${suite} PROPERTIES TIMEOUT 600 LABELS ${name})
    endforeach()
endfunction()

broadscope_sources(sources support)
add_library(broadscope_test_support STATIC ${sources})
broadscope_target(broadscope_test_support)
target_link_libraries(broadscope_test_support PUBLIC broadscope::core Qt6::Test $<$<BOOL:${WIN32}>:ws2_32>)
target_compile_definitions(broadscope_test_support PUBLIC QT_NO_KEYWORDS BROADSCOPE_PROGRAMS="${PROJECT_BINARY_DIR}/bin"
                           BROADSCOPE_PROGRAM_ENDING="${CMAKE_EXECUTABLE_SUFFIX}"
                           PRIVATE BROADSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

broadscope_test_program(core-tests core)
target_link_libraries(core-tests PRIVATE hwy::hwy Qt6::Network)
broadscope_use_box2d(core-tests)

# Adds a program that uses a capture client as a game would, without linking any Broadscope library.
function(broadscope_client_program name source)
    add_executable(${name} ${source})
    broadscope_compiler_options(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/core/capture/client)
    target_link_libraries(${name} PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endfunction()

broadscope_client_program(every-call clients/every_call.c)
broadscope_client_program(every-call-off clients/every_call.c)
target_compile_definitions(every-call-off PRIVATE BROADSCOPE_CAPTURE_OFF)
add_dependencies(core-tests every-call every-call-off)

# The fuzzer links only with libFuzzer, but it is always compiled, so that it keeps up with the code.
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
broadscope_target(fuzzer_entry)
target_link_libraries(fuzzer_entry PUBLIC broadscope_test_support)
if(BROADSCOPE_FUZZ)
    add_executable(fuzzer)
    broadscope_target(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME releases COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/releases)
endif()

foreach(how installed source)
    add_test(NAME engine_from_${how}
             COMMAND ${CMAKE_COMMAND} -DHOW=${how} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                     -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/install/use_the_engine.cmake)
endforeach()
# The engine's example is also built here, so that the strict warnings and the linter check it.
add_executable(engine-game ${PROJECT_SOURCE_DIR}/docs/examples/engine_game/main.cpp)
broadscope_compiler_options(engine-game)
target_link_libraries(engine-game PRIVATE broadscope::engine)

# The same goes for the students' starter program.
add_executable(lab-starter ${PROJECT_SOURCE_DIR}/resources/lab/broad_phase.cpp)
broadscope_compiler_options(lab-starter)

find_library(CHIPMUNK_LIBRARY chipmunk)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
if(CHIPMUNK_LIBRARY AND CHIPMUNK_INCLUDE_DIR)
    find_package(CLI11 2.1 REQUIRED)
    broadscope_sources(sources bench/peers)
    add_executable(broadscope-peers ${sources})
    broadscope_target(broadscope-peers)
    target_include_directories(broadscope-peers SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
    target_link_libraries(broadscope-peers PRIVATE broadscope::core CLI11::CLI11 ${CHIPMUNK_LIBRARY})
    broadscope_use_box2d(broadscope-peers)
    set(BROADSCOPE_BOX2D3 "" CACHE PATH "The folder where Box2D 3.1 is installed, to add its tree to broadscope-peers")
    if(BROADSCOPE_BOX2D3)
        add_subdirectory(bench/box2d3)
    endif()
    # This test fails if any two contenders find different pairs. It does not check their times.
    add_test(NAME peers_agree COMMAND broadscope-peers --objects 600 --twists)
    add_test(NAME peers_agree_on_shapes COMMAND broadscope-peers --objects 600 --shapes)
endif()

if(BROADSCOPE_WINDOW)
    broadscope_test_program(window-tests ui app)
    target_link_libraries(window-tests PRIVATE broadscope::ui Qt6::WebSockets)
    # The QTRY macros of Qt 6.8 narrow their own timeouts.
    if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8 AND NOT MSVC)
        target_compile_options(window-tests PRIVATE -Wno-conversion)
    endif()
    # The longest suite starts first.
    set_tests_properties(course_test PROPERTIES COST 100)
    broadscope_client_program(box2d-game ${PROJECT_SOURCE_DIR}/docs/examples/box2d_game.cpp)
    broadscope_use_box2d(box2d-game)
    add_dependencies(window-tests broadscope box2d-game)

    # A client's own tests are in its language. Their script exits with 77 if what it needs is not installed.
    file(GLOB client_tests CONFIGURE_DEPENDS adapters/*/test)
    foreach(script IN LISTS client_tests)
        get_filename_component(folder ${script} DIRECTORY)
        get_filename_component(client ${folder} NAME)
        add_test(NAME client_${client} COMMAND ${script})
        set_tests_properties(client_${client} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 LABELS clients
                             ENVIRONMENT BROADSCOPE=$<TARGET_FILE:broadscope>)
    endforeach()

    add_test(NAME frozen_program
             COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                     -DCOMPILER=${CMAKE_CXX_COMPILER} -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/install/run_frozen_program.cmake)
    set_tests_properties(frozen_program PROPERTIES TIMEOUT 600 COST 90)
endif()

# The window's benchmarks read their memory from Linux's own files.
if(BROADSCOPE_WINDOW AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    broadscope_sources(sources bench/window)
    add_executable(broadscope-bench ${sources})
    broadscope_target(broadscope-bench)
    target_link_libraries(broadscope-bench PRIVATE broadscope::ui Qt6::Test)
    target_compile_definitions(broadscope-bench PRIVATE BROADSCOPE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endif()
