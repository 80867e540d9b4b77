find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Two executables keep linking quick. Each file named *_test.cpp holds one suite, which is one CTest test.
function(broadscope_test_program name)
    broadscope_sources(sources ${ARGN})
    add_executable(${name} ${sources})
    broadscope_target(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE broadscope_test_support)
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
target_link_libraries(broadscope_test_support PUBLIC broadscope::core Qt6::Test)
target_compile_definitions(broadscope_test_support PUBLIC QT_NO_KEYWORDS
                           PRIVATE BROADSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

broadscope_test_program(core-tests core)

if(BROADSCOPE_WINDOW)
    broadscope_test_program(window-tests ui app)
    target_link_libraries(window-tests PRIVATE broadscope::ui)
    target_compile_definitions(window-tests PRIVATE BROADSCOPE_PROGRAM="$<TARGET_FILE:broadscope>")
    add_dependencies(window-tests broadscope)

    broadscope_sources(sources bench)
    add_executable(broadscope-bench ${sources})
    broadscope_target(broadscope-bench)
    target_link_libraries(broadscope-bench PRIVATE broadscope::ui)
endif()
