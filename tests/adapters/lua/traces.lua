-- What the tests of the Lua clients share.

local luaunit, socket = require("luaunit"), require("socket")

local traces = { path = os.tmpname(), warnings = {} }

function traces.text()
    local file = assert(io.open(traces.path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

function traces.frames()
    local frames = {}
    for line in traces.text():gmatch('{"frame"[^\n]*') do frames[#frames + 1] = line end
    return frames
end

function traces.count(text, part) return select(2, text:gsub(part:gsub("%p", "%%%0"), "")) end

-- Has the real reader check the trace, and returns the kinds of its errors and warnings.
function traces.findings()
    local pipe = io.popen('"$BROADSCOPE" check ' .. traces.path .. ' --json 2>&1; echo "status $?"')
    local report = pipe:read("*a")
    pipe:close()
    luaunit.assertStrMatches(report, ".*status [01]\n")
    luaunit.assertNotStrContains(report, "is not known here")
    local kinds, seen = {}, {}
    for finding in (report:match('"findings":%s*(%b[])') or ""):gmatch("%b{}") do
        local kind = finding:match('"kind":%s*"(.-)"')
        if not seen[kind] and not finding:find('"severity":%s*"note"') then
            kinds[#kinds + 1], seen[kind] = kind, true
        end
    end
    table.sort(kinds)
    return kinds
end

-- Returns a socket that holds a port and refuses calls until it listens, and the target that names it.
function traces.unusedPort()
    local holder = socket.tcp4()
    assert(holder:bind("127.0.0.1", 0))
    holder:settimeout(30)
    return holder, "tcp:" .. select(2, holder:getsockname())
end

-- Saves all that the first caller sent as the trace.
function traces.receive(viewer)
    local game, file = assert(viewer:accept()), assert(io.open(traces.path, "wb"))
    file:write((assert(game:receive("*a"))))
    file:close()
    game:close()
    viewer:close()
end

-- Runs a table of tests, and returns the exit status. Each has its own `variables`, and its own list of `warnings`.
function traces.run(tests)
    local getenv, stderr = os.getenv, io.stderr
    function tests.setUp()
        traces.variables, traces.warnings = {}, {}
        rawset(os, "getenv", function(name) return traces.variables[name] end)
        rawset(io, "stderr", { write = function(_, text) traces.warnings[#traces.warnings + 1] = text end })
    end
    function tests.tearDown()
        rawset(os, "getenv", getenv)
        rawset(io, "stderr", stderr)
    end
    local runner = luaunit.LuaUnit.new()
    runner:runSuiteByInstances({ { "tests", tests } })
    os.remove(traces.path)
    return runner.result.notSuccessCount == 0 and 0 or 1
end

return traces
