-- Tests what the bump.lua adapter writes, and that it leaves the game alone.

local adapter, bump = require("broadscope_bump"), require("bump")
local luaunit, traces = require("luaunit"), require("traces")
local equal, contains = luaunit.assertEquals, luaunit.assertStrContains

local function start(options)
    local world = bump.newWorld()
    local player, coin = world:add({ name = "player1" }, 0, 0, 10, 10), world:add({ isCoin = true }, 20, 0, 5, 5)
    options.target = options.target or traces.path
    return world, adapter.attach(world, options), player, coin
end

local tests = {}

function tests.testACoinThatIsRemovedWhenHitIsSeenAsAPair()
    local world, capture, player, coin = start({})
    equal({ (world:move(player, 14, 0, function() return "cross" end)) }, { 14 })
    world:remove(coin)
    capture:endFrame()
    capture:endFrame()
    capture:close()
    contains(traces.frames()[1], '"pair":%["player%-%d","coin%-%d"%],"sensor":true', true)
    contains(traces.frames()[2], '"gone":["coin-')
    equal(traces.findings(), {})
end

function tests.testAQueryIsJudgedButNotOnWhatMovedAfterIt()
    local world, capture, player = start({})
    capture:endFrame()
    equal(select(2, world:queryRect(15, 0, 20, 20)), 1)
    world:update(player, 16, 10)
    capture:close()
    contains(traces.frames()[2], '"hits":%["coin%-%d"%],"name":"queryRect","skip":%["player%-%d"%]', true)
    equal(traces.findings(), {})
end

function tests.testLovesMainLoopEndsTheFramesUntilClosing()
    local function step() return 0.25 end
    rawset(_G, "love", { timer = { step = step } })
    local world, capture = start({})
    equal({ love.timer.step(), love.timer.step() }, { 0.25, 0.25 })
    capture:close()
    equal({ #traces.frames(), love.timer.step, rawget(world, "check") }, { 2, step })
    rawset(_G, "love", nil)
end

function tests.testOnlyTheGamesOwnErrorsReachIt()
    local world, capture, player = start({ typeOf = function() error("no") end })
    luaunit.assertErrorMsgContains("must be added", world.move, world, {}, 1, 1)
    equal((world:move(player, 30, 0)), 10)
    capture:close()
    equal({ #traces.frames(), #traces.warnings }, { 1, 1 })
end

os.exit(traces.run(tests))
