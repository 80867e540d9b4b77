-- Measures a step of 1,000 circles and boxes that are settling in a pit.

local physics = love.physics

require("costs")(function(target)
    local world = physics.newWorld(0, 600)
    for _, box in ipairs({ { 0, 20, 1600, 40 }, { -530, -1000, 40, 2000 }, { 530, -1000, 40, 2000 } }) do
        physics.newFixture(physics.newBody(world, box[1], box[2]), physics.newRectangleShape(box[3], box[4]))
    end
    for index = 0, 999 do
        local row, column = math.floor(index / 100), index % 100
        local body = physics.newBody(world, column * 10 - 498 + row % 2 * 4, -5 - row * 10, "dynamic")
        physics.newFixture(body, index % 2 == 1 and physics.newCircleShape(5) or physics.newRectangleShape(9, 9))
    end
    local capture = target and require("broadscope_love").attach(world, { target = target })
    return function() world:update(1 / 60) end, capture
end, 30, 30)
