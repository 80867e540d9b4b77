-- Runs the script that is named after this folder, as `lua` would, and exits with what it returns.

function love.run()
    local ok, result = xpcall(function() return assert(loadfile(arg[2]))(unpack(arg, 3)) end, debug.traceback)
    if not ok then io.stderr:write(result, "\n") end
    return function() return ok and (result or 0) or 1 end
end
