# Installs the current build, and then builds and runs tests/frozen against that copy.
# The inputs are SOURCE, BUILD, COMPILER, and LAUNCHER, which may be empty.
set(scratch ${BUILD}/frozen)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# A fresh prefix shows up a header that is no longer installed. Installing keeps modification times, so the build folder
# is kept, and a later run compiles only what has changed.
file(REMOVE_RECURSE ${scratch}/prefix)
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix OUTPUT_QUIET)
run(${CMAKE_COMMAND} -S ${SOURCE}/tests/frozen -B ${scratch}/build -G Ninja -DCMAKE_PREFIX_PATH=${scratch}/prefix
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER})
run(${CMAKE_COMMAND} --build ${scratch}/build)
run(${CMAKE_CTEST_COMMAND} --test-dir ${scratch}/build --output-on-failure --no-tests=error)
