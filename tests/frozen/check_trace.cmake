# Frozen: never edit this file. See README.md.
# Runs GAME, which writes TRACE, and checks the trace with BROADSCOPE. EXPECTED is one of:
#   no-trace  the game writes nothing
#   clean     the trace has pairs, and no errors
#   missed    the only error is that objects 1 and 2 are missed, on frame 1
file(REMOVE ${TRACE})
execute_process(COMMAND ${GAME} ${TRACE} COMMAND_ERROR_IS_FATAL ANY)
if(EXPECTED STREQUAL no-trace)
    if(EXISTS ${CMAKE_CURRENT_BINARY_DIR}/${TRACE})
        message(FATAL_ERROR "The game wrote a trace with the capture compiled out")
    endif()
    return()
endif()

execute_process(COMMAND ${BROADSCOPE} run ${TRACE} --json OUTPUT_VARIABLE frames COMMAND_ERROR_IS_FATAL ANY)
if(NOT frames MATCHES "\"pairs\": *\\[ *\\[")
    message(FATAL_ERROR "The trace has no pairs:\n${frames}")
endif()

execute_process(COMMAND ${BROADSCOPE} check ${TRACE} --json OUTPUT_VARIABLE report RESULT_VARIABLE status)
string(JSON count LENGTH "${report}" findings)
set(errors "")
set(index 0)
while(index LESS count)
    string(JSON finding GET "${report}" findings ${index})
    foreach(key severity kind objects)
        string(JSON ${key} GET "${finding}" ${key})
    endforeach()
    if(severity STREQUAL error)
        string(JSON first GET "${finding}" frame)
        string(JSON last GET "${finding}" lastFrame)
        string(REGEX REPLACE "[^0-9,]" "" objects "${objects}")
        string(APPEND errors " ${kind} ${objects} ${first}-${last}")
    endif()
    math(EXPR index "${index} + 1")
endwhile()

set(outcome_when_clean "0")
set(outcome_when_missed "1 missed 1,2 1-1")
if(NOT "${status}${errors}" STREQUAL "${outcome_when_${EXPECTED}}")
    message(FATAL_ERROR "check exited with ${status}, and printed:\n${report}")
endif()
