# Builds and runs the engine's example as a game would, with every library that the engine does not need hidden.
# HOW is "installed" or "source". The other inputs are SOURCE, BUILD and COMPILER.

set(scratch ${BUILD}/engine-game-${HOW})
file(REMOVE_RECURSE ${scratch})

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(output ${output} PARENT_SCOPE)
endfunction()

file(COPY ${SOURCE}/docs/examples/engine_game DESTINATION ${scratch})
if(HOW STREQUAL installed)
    run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix)
    set(options -DCMAKE_PREFIX_PATH=${scratch}/prefix)
else()
    set(options -DBROADSCOPE_SOURCE=${SOURCE})
endif()
foreach(package Qt6 box2d fmt nlohmann_json pugixml simdjson CLI11)
    list(APPEND options -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

run(${CMAKE_COMMAND} -S engine_game -B build -G Ninja --no-warn-unused-cli -DCMAKE_CXX_COMPILER=${COMPILER} ${options})
run(${CMAKE_COMMAND} --build build)
run(build/engine_game)
if(NOT output STREQUAL "coin 1 on frame 13\ncoin 2 on frame 33\ncoin 3 on frame 53\n")
    message(FATAL_ERROR "The example printed:\n${output}")
endif()

if(HOW STREQUAL installed AND EXISTS ${BUILD}/bin/broadscope)
    set(share prefix/share/broadscope)
    run(prefix/bin/broadscope check ${share}/levels/platform-shooter.json --frames 30)
    run(prefix/bin/broadscope check ${share}/lessons/05-grid.json)
    run(${COMPILER} -fsyntax-only -x c++ prefix/include/broadscope_capture.h)
endif()
