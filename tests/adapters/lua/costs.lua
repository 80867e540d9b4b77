-- Measures what an adapter adds to a step, for the benchmarks.

-- Prints the median CPU time of a step. `start(target)` makes a game, attaches it if there is a target, and returns its
-- step and its capture. Recording goes to the null device, so that no viewer shares the CPU.
return function(start, warmUp, steps)
    local nobody = require("socket").tcp4()
    assert(nobody:bind("127.0.0.1", 0))
    local runs = {
        { name = "no adapter" },
        { name = "no viewer", target = "tcp:" .. select(2, nobody:getsockname()) },
        { name = "recording", target = "/dev/null" },
    }
    for round = 1, 5 do
        for _, run in ipairs(runs) do
            local step, capture = start(run.target)
            for _ = 1, warmUp do step() end
            collectgarbage()
            local began = os.clock()
            for _ = 1, steps do step() end
            run[round] = (os.clock() - began) * 1000 / steps
            if capture then capture:close() end
        end
    end
    for _, run in ipairs(runs) do
        table.sort(run)
        print(string.format("%-12s%8.3f ms %+7.0f%%", run.name, run[3], 100 * (run[3] / runs[1][3] - 1)))
    end
    nobody:close()
end
