-- Tests the plain Lua client. The real reader judges what it writes.

local broadscope, luaunit, traces = require("broadscope_capture"), require("luaunit"), require("traces")
local equal, contains = luaunit.assertEquals, luaunit.assertStrContains

local loop = {}
loop[1] = loop
local ODD_VALUES = {
    true, false, 0, -1, 61, 0.5, 1e-9, 1e30, -2 ^ 60, 2 ^ 63, 2 ^ 64, 0 / 0, math.huge, "", "x", "7", "sensor",
    ("é"):sub(1, 1), "\237\160\128", "\244\144\128\128", "\192\128", "é\169", 'a\n\0"\\', {}, { 3 }, { 1, 2 },
    { 1, 2, 3, 4 }, { 0 / 0, 1 }, { { 1, 2 } }, { "", "" }, { { "a", "b" } }, { 1, nil, 3 }, { a = {} }, { [{}] = 1 },
    { [1.5] = 2 }, loop, print, io.stdout, coroutine.create(function() end), broadscope.clear,
    setmetatable({}, { __tostring = function() error({}) end }),
    setmetatable({}, { __index = function() error("no") end }),
}
local PIECES = {
    { circle = 2, centre = { 1, 1 } }, { rect = { 2, 2 }, radius = 1 }, { capsule = { { 0, 0 }, { 1, 1 } } },
    { polygon = { { 0, 0 }, { 2, 0 }, { 0, 2 } } }, { chain = { { 0, 0 }, { 2, 0 }, { 0, 2 } }, loop = true },
}
local HEADER = {
    game = "g", yUp = true, pairsAre = "overlaps", sharedEdges = true, bothDirections = true, pixelsPerUnit = 2,
    masks = "both", nodeSize = 8, interactions = { { "a", "b" } },
    world = { bounds = { 0, 0, 99, 99 }, edges = "open" },
    types = { { name = "a", swept = true, colour = "#56b4e9" } }, version = 2, engine = "e", margin = 0.1, lag = 1,
    never = { { "static", "sensor" } }, events = { "begin", "end" }, expect = { { "a", "b" } }, layers = { "one" },
}
local OBJECT = {
    jumped = true, rounded = true, from = { 0, 0 }, category = 1, mask = 1, radians = 1, velocity = { 1, 1 },
    name = "n", body = "static", partOf = "p", group = -1, never = { { "static", "static" } }, drawn = { 0, 0, 1, 1 },
    values = { health = 3 }, off = "o", blind = "b", deaf = "d", sensor = true, asleep = true, oneWay = true,
    partial = true, box = { -9, -9, 20, 20 },
}
local FRAME = {
    notes = { "n" }, timings = { t = 1 }, dirty = { { 0, 0 } }, interactions = { { "a", "b" } }, dt = 0.1, keep = true,
    pcls = { { node = { 0, 0 }, members = { 1 }, rebuilt = true } }, gone = { 3 }, candidates = { { 1, 2 } },
    pools = { { pool = "p", capacity = 4 }, { pool = "p", fire = 1, id = 1 }, { pool = "p", free = 1, why = "hit" } },
    ignored = { { 1, 2, "r" } }, pairs = { { 1, 2 } }, events = { { begin = { 1, 2 } }, { ["end"] = { 1, 2 } } },
    contacts = { {
        pair = { 1, 2 }, normal = { 0, 1 }, points = { { 0, 0 } }, depth = 1, impulse = 1, held = true, sensor = true,
        at = { { 0, 0 }, { 0, 0, 1 } },
    } },
    queries = {
        { ray = { 0, 0, 1, 1 }, hit = 1, name = "q", mask = 1, skip = { 2 } }, { box = { 0, 0, 1, 1 } },
        { shape = { circle = 1 }, at = { 0, 0 }, angle = 3, hits = { 1 } },
    },
    draw = { { line = { 0, 0, 1, 1 }, colour = { 1, 0, 0 } }, { text = "t", at = { 0, 0 } }, { circle = 2 } },
    objects = { { id = 4, type = "a", box = { 0, 0, 1, 1 } } },
}

-- Returns a copy of a value in which about one part in twenty is replaced by an odd one, or by nil.
local function spoilt(value)
    if math.random() < 0.05 then return ODD_VALUES[math.random(#ODD_VALUES + 1)] end
    if type(value) ~= "table" or value == broadscope.clear then return value end
    local copy = {}
    for key, item in pairs(value) do copy[key] = spoilt(item) end
    return copy
end

local function playEveryCall(change, frames)
    local capture = broadscope.open(traces.path, change(HEADER))
    for _ = 1, frames do
        capture:box(change(1), change("a"), change(0), change(0), change(4), change(4))
        capture:shape(change(2), change("b"), change(PIECES), change(1), change(1), change(OBJECT))
        capture:update(change(1), change({ angle = 3, off = broadscope.clear }))
        for _, call in ipairs({ "pair", "ignore", "candidate", "contact", "beginEvent", "endEvent" }) do
            capture[call](capture, change(1), change(2), change(nil))
        end
        capture:note(change("n"))
        capture:remove(change(5))
        capture:endFrame(change(FRAME))
    end
    return capture
end

local tests = {}

function tests.testEveryKeyArrives()
    playEveryCall(function(value) return value end, 2):close()
    traces.findings()
    equal(traces.warnings, {})
    for _, record in ipairs({ HEADER, OBJECT, FRAME, FRAME.contacts[1], FRAME.queries[1], PIECES[1], PIECES[5] }) do
        for key in pairs(record) do contains(traces.text(), '"' .. key .. '":') end
    end
    contains(traces.text(), '{"colour":"#ff0000","line":[0,0,1,1]}')
    contains(traces.text(), '"off":null')
end

function tests.testNoValueCostsAFrame()
    math.randomseed(1)
    local capture
    for _ = 1, 100 do capture = playEveryCall(spoilt, 5) end
    capture:close()
    traces.findings()
    equal(#traces.frames(), 500)
end

function tests.testABadValueCostsOnlyItselfAndWarnsOnce()
    local capture = broadscope.open(traces.path)
    for _ = 1, 2 do
        capture:box(1, "a", 0, 0, 1, 1, { jumped = 1, mask = -2 ^ 60, category = "all" })
        capture:endFrame({ timings = {}, notes = { {}, ("café"):sub(1, 4), "é" } })
    end
    capture:close()
    equal({ traces.findings(), #traces.warnings }, { {}, 3 })
    contains(traces.frames()[1], "category of an object is left out")
    for _, part in ipairs({ '"jumped":true', '"mask":17293822569102704640', '"timings":{}' }) do
        contains(traces.frames()[2], part)
    end
    contains(traces.frames()[2], '["caf\239\191\189","é"]')
    contains(traces.text(), '"version":1')
end

function tests.testNumbersKeepEveryDigit()
    local capture, numbers = broadscope.open(traces.path), { 0.1, -1 / 3, 1e22, 100.5 }
    capture:box(1, "a", numbers[1], numbers[2], numbers[3], numbers[4])
    capture:endFrame()
    capture:close()
    local read = {}
    for number in traces.text():match('"box":%[(.-)%]'):gmatch("[^,]+") do read[#read + 1] = tonumber(number) end
    equal(read, numbers)
end

function tests.testTheLimitsOnTypesAndPoolsHold()
    local capture, full, refused = broadscope.open(traces.path, { nodeSize = 0.01, pixelsPerUnit = 100 }), {}, {}
    for index = 1, 300 do
        capture:box(index, "type-" .. index, 2 * index, 0, 1, 1)
        full[index], refused[index] = { pool = index, capacity = 1000 }, { pool = index, refuse = true }
    end
    capture:endFrame({ pools = full })
    capture:endFrame({ pools = refused })
    capture:close()
    equal({ traces.findings(), traces.count(traces.frames()[1], '"box"') }, { { "pool-exhausted" }, 300 })
end

function tests.testALateShapeStartsVersion2()
    local capture = broadscope.open(traces.path)
    capture:endFrame()
    capture:shape(1, "a", { circle = 1 })
    capture:shape(2, "a", { circle = -1 })
    capture:pair(1, 2)
    capture:endFrame()
    capture:close()
    luaunit.assertStrMatches(traces.text(), '.*"version":1.*"frame":0.*"version":2.*"frame":1.*')
    equal(traces.findings(), { "bad-box" })
end

function tests.testTheVariablesGiveTheTargetAndWhatIsExpected()
    traces.variables = { BROADSCOPE_TARGET = traces.path, BROADSCOPE_EXPECT = "player:coin, bullet:wall,oops" }
    local capture = broadscope.open(nil, { expect = { { "a", "b" } } })
    capture:box(1, "player", 0, 0, 4, 4, { mask = 0 })
    capture:box(2, "coin", 1, 1, 2, 2, { mask = 0 })
    capture:endFrame()
    capture:close()
    contains(traces.text(), '"expect":[["a","b"],["player","coin"],["bullet","wall"]]')
    equal({ traces.findings(), #traces.warnings }, { { "filtered" }, 1 })
end

function tests.testOnlyABadTargetInTheCodeRaises()
    traces.variables.BROADSCOPE_TARGET = traces.path .. "/no folder"
    luaunit.assertFalse(broadscope.open().recording)
    contains(traces.warnings[1], "nothing is recorded")
    luaunit.assertErrorMsgContains("no folder", broadscope.open, traces.path .. "/no folder")
end

function tests.testAnIdStaysWithItsObjectAndIsNeverReused()
    local capture, wall = broadscope.open(traces.path), {}
    for frame = 1, 20 do
        capture:box(wall, "wall", 0, 0, 1, 1)
        capture:box(frame % 2 == 0 and {} or function() return frame end, "spark", 5, 5, 1, 1)
        capture:endFrame()
        collectgarbage()
    end
    capture:close()
    equal(traces.count(traces.text(), '"wall-1"'), 20)
    contains(traces.frames()[20], '"spark-21"')
end

function tests.testAViewerThatComesLateGetsAWholeFrameFirst()
    local viewer, target = traces.unusedPort()
    local capture = broadscope.open(target, { version = 2 })
    for frame = 0, 59 do
        if frame == 20 then assert(viewer:listen()) end
        if capture.whole then capture:box("wall", "wall", 0, 0, 1, 1) end
        capture:update("wall", { values = { frame = frame } })
        capture:endFrame({ keep = true })
    end
    capture:close()
    traces.receive(viewer)
    equal({ traces.findings(), traces.warnings }, { {}, {} })
    equal(traces.count(traces.text(), '"keep"'), 29)
end

-- On Windows, LuaSocket's select never reports a socket whose call was refused.
function tests.testACallThatIsNeverAnsweredIsMadeAgain()
    local socket = require("socket")
    local viewer, target = traces.unusedPort()
    local select = socket.select
    socket.select = function() return {}, {}, "timeout" end
    local capture = broadscope.open(target)
    for _ = 1, 100 do capture:endFrame() end
    socket.select = select
    luaunit.assertFalse(capture.recording)
    assert(viewer:listen())
    for _ = 1, 100 do capture:endFrame() end
    capture:close()
    traces.receive(viewer)
    contains(traces.text(), '"frame":199')
end

os.exit(traces.run(tests))
