-- Measures a frame in which 1,000 items each make one move.

require("costs")(function(target)
    local world, items = require("bump").newWorld(32), {}
    math.randomseed(1)
    for index = 0, 999 do
        local item = { kind = "crate", x = index % 40 * 20, y = math.floor(index / 40) * 20 }
        item.speedX, item.speedY = math.random() * 2 - 1, math.random() * 2 - 1
        items[index + 1] = world:add(item, item.x, item.y, 10, 10)
    end
    local capture = target and require("broadscope_bump").attach(world, { target = target })
    return function()
        for _, item in ipairs(items) do
            item.x, item.y = world:move(item, item.x + item.speedX, item.y + item.speedY)
        end
        love.timer.step()
    end, capture
end, 10, 30)
