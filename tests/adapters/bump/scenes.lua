-- Plays a scene on bump.lua, and prints where its items end up. Its arguments are SCENE [plain].

local name, plain = ...
local world, items, score = require("bump").newWorld(64), {}, 0

local function add(kind, x, y, w, h)
    items[#items + 1] = world:add({ kind = kind, x = x, y = y, w = w, h = h, fall = 0 }, x, y, w, h)
    return items[#items]
end

local function tiles()
    for x = 0, 620, 20 do add("wall", x, 200, 20, 20) end
end

local function responses(byKind)
    return function(_, other) return byKind[other.kind] end
end

-- Moves an item under gravity, and collects the coins that it meets.
local function walk(item, speed, filter)
    item.fall = item.fall + 0.5
    local collisions
    item.x, item.y, collisions = world:move(item, item.x + speed, item.y + item.fall, filter)
    for _, hit in ipairs(collisions) do
        if hit.type == "slide" and hit.normal.y ~= 0 then item.fall = 0 end
        if hit.other.kind == "coin" then
            score = score + 1
            world:remove(hit.other)
        end
    end
end

local scenes = {}

function scenes.pile()
    tiles()
    local crates = {}
    for index = 1, 15 do crates[index] = add("crate", 100 + 13 * (index % 5), 180 - 30 * index, 22, 22) end
    return function(frame)
        for _, crate in ipairs(frame < 150 and crates or {}) do walk(crate, 0) end
    end
end

function scenes.pickups()
    tiles()
    for x = 60, 400, 30 do add("coin", x, 180, 10, 10) end
    local player = add("player", 10, 150, 16, 30)
    return function() walk(player, 2.5, responses({ wall = "slide", coin = "cross" })) end
end

-- This has a step, a one-way ledge, a lift that is moved with `update`, and a teleport back through a wall.
function scenes.terrain()
    tiles()
    add("wall", 60, 100, 10, 100)
    add("wall", 330, 180, 40, 20)
    add("ledge", 80, 190, 30, 10)
    add("ledge", 150, 140, 100, 8)
    local player, lift = add("player", 85, 150, 16, 30), add("ledge", 420, 190, 60, 8)
    return function(frame)
        if frame == 30 or frame == 125 then player.fall = -9 end
        walk(player, 2.5, function(_, other)
            return (other.kind ~= "ledge" or player.y + player.h <= other.y) and "slide" or nil
        end)
        lift.y = lift.y - 0.2
        world:update(lift, lift.x, lift.y)
        if player.x > 500 then
            player.x, player.y = 10, 170
            world:update(player, player.x, player.y)
        end
    end
end

function scenes.pool()
    add("wall", 500, 0, 4, 400)
    add("wall", 250, 190, 10, 20)
    local bullets = {}
    for index = 1, 6 do bullets[index] = add("bullet", 70 * index, 100, 6, 6) end
    return function()
        for _, bullet in ipairs(bullets) do
            local count, _
            bullet.x, bullet.y, _, count = world:move(bullet, bullet.x + 45, bullet.y, responses({ wall = "touch" }))
            if count > 0 then
                score, bullet.x, bullet.y = score + 1, 1, 400 - bullet.y
                world:remove(bullet)
                world:add(bullet, bullet.x, bullet.y, 6, 6)
            end
        end
    end
end

function scenes.bounce()
    for side = 0, 296, 296 do
        add("wall", 0, side, 300, 4)
        add("wall", side, 0, 4, 300)
    end
    add("wall", 140, 90, 6, 99)
    local balls, filter = {}, responses({ wall = "bounce" })
    for index = 1, 8 do
        balls[index] = add("bullet", 12 * index, 30 * index, 5, 5)
        balls[index].speed = { 9 + 4 * index, 31 - 3 * index }
    end
    return function(frame)
        for _, ball in ipairs(balls) do
            local speed, hits = ball.speed
            ball.x, ball.y, hits = world:move(ball, ball.x + speed[1], ball.y + speed[2], filter)
            for _, hit in ipairs(hits) do
                local axis = hit.normal.x ~= 0 and 1 or 2
                speed[axis] = -speed[axis]
            end
            score = score + select(2, world:querySegment(ball.x, ball.y, 150, 20 + frame))
        end
        score = score + select(2, world:queryRect(100, 50, 80, 80, function(item) return item.kind == "bullet" end))
            + select(2, world:queryPoint(143, 100)) + select(2, world:querySegmentWithCoords(10, 150, 290, 140))
    end
end

scenes["filter-forgets-coins"] = function()
    tiles()
    add("coin", 100, 180, 10, 10)
    local player = add("player", 10, 150, 16, 30)
    return function() walk(player, 2.5, responses({ wall = "slide", coins = "cross" })) end
end

scenes["update-for-move"] = function()
    add("wall", 300, 0, 40, 200)
    local bullet = add("bullet", 1, 100, 6, 6)
    return function()
        bullet.x = bullet.x + 8
        world:update(bullet, bullet.x, bullet.y)
    end
end

scenes["check-after-update"] = function()
    add("wall", 320, 0, 8, 200)
    local bullet = add("bullet", 1, 100, 6, 6)
    return function()
        bullet.x = bullet.x + 50
        world:update(bullet, bullet.x, bullet.y)
        score = score + select(4, world:check(bullet, bullet.x, bullet.y))
    end
end

scenes["result-unused"] = function()
    add("wall", 100, 0, 40, 200)
    local player = add("player", 10, 100, 16, 30)
    return function()
        player.x = player.x + 2
        world:move(player, player.x, player.y)
    end
end

local capture = plain ~= "plain" and require("broadscope_bump").attach(world, {
    expect = { { "player", "coin" }, { "player", "wall" }, { "player", "ledge" }, { "bullet", "wall" } },
})
local eachFrame = scenes[name]()
for frame = 0, 199 do
    eachFrame(frame)
    if capture then capture:endFrame() end
end
print(score)
for _, item in ipairs(items) do print(item.x, item.y) end
