-- Plays a scene on love.physics, and prints where its bodies end up. Its arguments are SCENE [plain].

local name, plain = ...
local physics = love.physics
local world, score = physics.newWorld(0, 600), 0
local random = love.math.newRandomGenerator(5)

-- Adds a body with a rectangle, or with a circle if there is no height.
local function add(kind, bodyType, x, y, width, height)
    local body = physics.newBody(world, x, y, bodyType)
    local shape = height and physics.newRectangleShape(width, height) or physics.newCircleShape(width)
    local fixture = physics.newFixture(body, shape)
    fixture:setUserData(kind)
    return body, fixture
end

local function ground() add("ground", "static", 0, 20, 1600, 40) end

local function walker(speed, bodyType)
    local body, fixture = add("player", bodyType or "dynamic", -200, -15.5, 20, 30)
    body:setFixedRotation(true)
    return function() body:setLinearVelocity(speed, select(2, body:getLinearVelocity())) end, body, fixture
end

local function coin(x)
    local _, fixture = add("coin", "static", x, -15, 6)
    fixture:setSensor(true)
    return fixture
end

-- Returns a callback that passes on the fixture of a kind, when it meets one of the other kind.
local function between(kind, otherKind, action)
    return function(a, b, contact)
        if a:getUserData() == otherKind then a, b = b, a end
        if a:getUserData() == kind and b:getUserData() == otherKind then action(a, contact) end
    end
end

local function collectCoins()
    world:setCallbacks(between("coin", "player", function(fixture)
        score = score + 1
        fixture:getBody():destroy()
    end))
end

local scenes = {}

function scenes.pile()
    ground()
    local top
    for row = 0, 4 do
        for column = 0, 4 - row do top = add("crate", "dynamic", column * 26 + row * 13, -13 - row * 25, 24, 24) end
    end
    return function(step)
        if step ~= 150 then return end
        assert(not top:isAwake())
        add("crate", "dynamic", 50, -190, 10)
    end
end

function scenes.joints()
    ground()
    local last = add("wall", "static", 0, -150, 8)
    for index = 0, 6 do
        local link = add("crate", "dynamic", 12 + index * 24, -150, 30, 8)
        physics.newRevoluteJoint(last, link, index * 24, -150)
        last = link
    end
    local cart = add("cart", "dynamic", -300, -20, 70, 16)
    physics.newFixture(cart, physics.newPolygonShape(-20, -8, 20, -8, 0, -30))
    physics.newFixture(cart, physics.newEdgeShape(0, -30, 0, -60))
    physics.newFixture(physics.newBody(world, 0, 0), physics.newEdgeShape(-260, -70, -200, -70))
    for side = -25, 25, 50 do
        local wheel = add("wheel", "dynamic", -300 + side, -12, 12)
        local axle = physics.newWheelJoint(cart, wheel, -300 + side, -12, 0, 1)
        axle:setSpringFrequency(8)
        axle:setMotorEnabled(true)
        axle:setMaxMotorTorque(1e5)
        axle:setMotorSpeed(6)
    end
end

function scenes.terrain()
    local points = {}
    for x = -400, 400, 20 do
        points[#points + 1], points[#points + 2] = x, -40 * math.cos(x / 90) - math.abs(x) / 3
    end
    physics.newFixture(physics.newBody(world, 0, 0), physics.newChainShape(false, points)):setUserData("ground")
    for x = -280, 280, 40 do add("crate", "dynamic", x, -170, x % 80 == 0 and 24 or 12, x % 80 == 0 and 20 or nil) end
    return function(step)
        for _, answer in ipairs({ 1, -1, 0, "nearest" }) do
            world:rayCast(-300, -60, 300, -20, function(...) return tonumber(answer) or select(6, ...) end)
        end
        world:rayCast(step - 100, -300, step - 100, 100, function(fixture, _, _, _, _, fraction)
            return fixture:getUserData() == "ground" and fraction or -1
        end)
        world:queryBoundingBox(100, -90, 200, 0, function() return step % 2 == 0 end)
    end
end

function scenes.pickups()
    ground()
    for x = -150, 150, 40 do coin(x) end
    collectCoins()
    local walk = walker(150)
    return function(step)
        walk()
        if step % 20 == 0 then collectgarbage() end
    end
end

function scenes.pool()
    world:setGravity(0, 0)
    add("wall", "static", 300, 0, 4, 400)
    local spare, spent = {}, {}
    for index = 1, 8 do
        spare[index] = add("bullet", "dynamic", 0, 0, 4)
        spare[index]:setActive(false)
    end
    world:setCallbacks(between("bullet", "wall", function(fixture) spent[#spent + 1] = fixture:getBody() end))
    return function(step)
        while #spent > 0 do
            spent[#spent]:setActive(false)
            score, spare[#spare + 1] = score + 1, table.remove(spent)
        end
        local bullet = step % 3 == 0 and table.remove(spare)
        if not bullet then return end
        bullet:setPosition(0, random:random(-150, 150))
        bullet:setLinearVelocity(1500, 0)
        bullet:setActive(true)
    end
end

-- This has a one-way ledge, a lift, a filter for ghosts, and a teleport back through a wall.
function scenes.platforms()
    ground()
    local walk, player = walker(120)
    add("ledge", "static", -100, -60, 120, 10)
    add("wall", "static", -240, -100, 10, 200)
    add("ghost", "dynamic", 30, -10, 20, 20)
    add("lift", "kinematic", 200, -20, 60, 10):setLinearVelocity(0, -20)
    add("crate", "dynamic", 200, -36, 20, 20)
    world:setCallbacks(nil, nil, between("ledge", "player", function(_, contact)
        contact:setEnabled(player:getY() < -79)
    end))
    world:setContactFilter(function(a, b)
        local kinds = a:getUserData() .. b:getUserData()
        return kinds ~= "ghostplayer" and kinds ~= "playerghost"
    end)
    return function(step)
        walk()
        if step == 30 then player:setLinearVelocity(120, -330) end
        if player:getX() > 80 then player:setPosition(-400, -16) end
    end
end

scenes["coin-mask"] = function()
    ground()
    coin(-100):setCategory(2)
    collectCoins()
    local walk, _, fixture = walker(150)
    fixture:setMask(2)
    return walk
end

scenes["coin-group"] = function()
    ground()
    coin(-100):setGroupIndex(-1)
    collectCoins()
    local walk, _, fixture = walker(150)
    fixture:setGroupIndex(-1)
    return walk
end

scenes["kinematic-player"] = function()
    coin(-100)
    collectCoins()
    return (walker(150, "kinematic"))
end

scenes["fast-sensor"] = function()
    world:setGravity(0, 0)
    add("wall", "static", 275, 0, 6, 200)
    local body, fixture = add("bullet", "dynamic", 0, 0, 3)
    fixture:setSensor(true)
    body:setLinearVelocity(3000, 0)
end

if plain ~= "plain" then
    require("broadscope_love").attach(world, {
        expect = { { "player", "coin" }, { "player", "wall" }, { "player", "ledge" }, { "bullet", "wall" } },
    })
end
local eachStep = scenes[name]()
for step = 0, 239 do
    if eachStep then eachStep(step) end
    world:update(1 / 60)
end
print(score)
for _, body in ipairs(world:getBodies()) do print(body:getX(), body:getY(), body:getAngle()) end
