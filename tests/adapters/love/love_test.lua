-- Tests what the love.physics adapter writes, that it leaves the game alone, and the plain client's ids in LÖVE.

local adapter, luaunit, traces = require("broadscope_love"), require("luaunit"), require("traces")
local equal, contains, physics = luaunit.assertEquals, luaunit.assertStrContains, love.physics

-- Returns a world in which a ball rests on the ground, and the ball's fixture.
local function ballOnGround()
    local world = physics.newWorld(0, 600)
    physics.newFixture(physics.newBody(world, 0, 20), physics.newRectangleShape(400, 40)):setUserData("ground")
    local ball = physics.newFixture(physics.newBody(world, 0, -10, "dynamic"), physics.newCircleShape(10))
    ball:getBody():setUserData({ name = "ball7" })
    return world, ball
end

local function play(world, steps)
    for _ = 1, steps do world:update(1 / 60) end
end

local tests = {}

function tests.testThePlainClientsIdsOutlastGarbageCollection()
    local world, capture = ballOnGround(), require("broadscope_capture").open(traces.path)
    for frame = 0, 1300 do
        for _, body in ipairs(frame % 1300 < 3 and world:getBodies() or {}) do
            capture:box(body:getFixtures()[1], "thing", body:getX(), body:getY(), 1, 1)
        end
        capture:endFrame()
        if frame % 100 < 3 then collectgarbage() end
    end
    capture:close()
    equal({ traces.count(traces.text(), '"thing-1"'), traces.count(traces.text(), '"thing-2"') }, { 4, 4 })
end

function tests.testShapesContactsAndEventsAreTheEngines()
    local world, ball = ballOnGround()
    local capture = adapter.attach(world, { target = traces.path })
    play(world, 60)
    ball:destroy()
    play(world, 1)
    capture:close()
    local frames = traces.frames()
    for _, part in ipairs({ '"type":"ball"', '"name":"ball7"', '"pairs":[[2,1]]', '{"begin":[2,1]}' }) do
        contains(frames[1], part)
    end
    contains(frames[1], '"normal":%[%-?0.000,%-1.000%]', true)
    contains(frames[60], '"held":true')
    contains(frames[61], '{"end":[2,1]}')
    contains(frames[61], '"gone":[1]')
    equal(traces.findings(), {})
end

function tests.testACircleThatShrinksIsFollowed()
    local world, ball = ballOnGround()
    local capture = adapter.attach(world, { target = traces.path })
    play(world, 2)
    ball:getShape():setRadius(7.5)
    play(world, 20)
    capture:close()
    contains(traces.frames()[3], '"circle":7.5')
    equal(traces.findings(), {})
end

function tests.testTheGameKeepsItsCallbacks()
    local world, heard = ballOnGround(), 0
    local function onBegin() heard = heard + 1 end
    local function filter() return true end
    world:setCallbacks(onBegin)
    local capture = adapter.attach(world, { target = traces.path })
    world:setContactFilter(filter)
    play(world, 5)
    for _ = 1, 2 do
        equal({ heard, world:getContactFilter(), world:getCallbacks() }, { 1, filter, onBegin })
        capture:close()
    end
end

function tests.testTheNextLevelTakesOverTheTrace()
    local world
    for _ = 1, 2 do
        world = ballOnGround()
        adapter.attach(world, { target = traces.path })
        play(world, 3)
    end
    world:destroy()
    equal({ #traces.frames(), traces.findings() }, { 6, {} })
end

function tests.testNothingIsRaisedIntoTheGame()
    local world, ball = ballOnGround()
    adapter.attach(world, { target = traces.path .. "/no folder" })
    local capture = adapter.attach(world, { target = traces.path, typeOf = function() error("no") end })
    play(world, 2)
    ball:getBody():release()
    ball:release()
    play(world, 4)
    capture:close()
    equal(traces.findings(), {})
    contains(traces.frames()[#traces.frames()], '"frame":5')
end

function tests.testARayIsNotJudgedOnWhatMovedBeforeIt()
    local world, ball = ballOnGround()
    local capture = adapter.attach(world, { target = traces.path })
    for step = 1, 2 do
        play(world, 1)
        if step == 2 then ball:getBody():setPosition(0, -100) end
        world:rayCast(-50, -10, 50, -10, function(_, _, _, _, _, fraction) return fraction end)
    end
    capture:close()
    contains(traces.frames()[1], '{"hit":1,"name":"rayCast","ray":[-50,-10,50,-10],"skip":[]}')
    contains(traces.frames()[2], '{"hits":[],"name":"rayCast","ray":[-50,-10,50,-10],"skip":[1]}')
    equal(traces.findings(), {})
end

function tests.testAViewerThatComesLateSeesAHealthyGame()
    local world, ball = ballOnGround()
    local viewer, target = traces.unusedPort()
    local capture = adapter.attach(world, { target = target })
    play(world, 20)
    assert(viewer:listen())
    play(world, 20)
    ball:getBody():setLinearVelocity(0, -100)
    play(world, 40)
    capture:close()
    traces.receive(viewer)
    equal({ #traces.frames(), traces.findings(), traces.warnings }, { 50, {}, {} })
end

return traces.run(tests)
