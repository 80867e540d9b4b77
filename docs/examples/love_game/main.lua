-- Fireflies drift round the origin, and glow when they meet. It has a spatial hash of its own.
--
--     love love_game --bug                              live, to `broadscope --listen`
--     love love_game --to flies.jsonl --frames 600      to a file
--
-- With --bug, a search rounds its cells toward zero, while filing rounds them down.

-- Your own game would have a copy of the client beside it.
local here = love.filesystem.getSource()
package.path = package.path .. ";" .. here .. "/../../../core/capture/client/?.lua;" .. here .. "/../../clients/?.lua"
local broadscope = require("broadscope_capture")

local CELL, SIZE, LEFT, TOP = 40, 14, -200, -150
local flies, options, capture, frame = {}, {}, nil, 0

local function towardZero(value) return value < 0 and math.ceil(value) or math.floor(value) end

local function forEachCell(fly, round, visit)
    for column = round(fly.x / CELL), round((fly.x + SIZE) / CELL) do
        for row = round(fly.y / CELL), round((fly.y + SIZE) / CELL) do visit(column * 1000 + row) end
    end
end

-- Each looks among those filed before it, so a pair comes up once.
local function findMeetings()
    local cells, meetings = {}, {}
    for _, fly in ipairs(flies) do
        local seen = {}
        forEachCell(fly, options.bug and towardZero or math.floor, function(cell)
            for _, other in ipairs(cells[cell] or {}) do
                if not seen[other] and math.abs(fly.x - other.x) < SIZE and math.abs(fly.y - other.y) < SIZE then
                    meetings[#meetings + 1] = { fly, other }
                end
                seen[other] = true
            end
        end)
        forEachCell(fly, math.floor, function(cell)
            cells[cell] = cells[cell] or {}
            table.insert(cells[cell], fly)
        end)
    end
    return meetings
end

function love.load(arguments)
    for index, word in ipairs(arguments) do
        if word:sub(1, 2) == "--" then options[word:sub(3)] = arguments[index + 1] or true end
    end
    local random = love.math.newRandomGenerator(7)
    for index = 1, 120 do
        local x, y = LEFT + random:random() * 780, TOP + random:random() * 580
        flies[index] = { x = x, y = y, heading = random:random() * 7 }
    end
    capture = broadscope.open(options.to, { game = "Fireflies" })
end

function love.update()
    for _, fly in ipairs(flies) do
        fly.heading = fly.heading + 0.02
        fly.x, fly.y, fly.glows = fly.x + math.cos(fly.heading), fly.y + math.sin(fly.heading), false
    end
    local meetings = findMeetings()

    for _, fly in ipairs(flies) do capture:box(fly, "firefly", fly.x, fly.y, SIZE, SIZE) end
    for _, meeting in ipairs(meetings) do capture:pair(meeting[1], meeting[2]) end
    capture:endFrame()

    for _, meeting in ipairs(meetings) do meeting[1].glows, meeting[2].glows = true, true end
    frame = frame + 1
    if frame == tonumber(options.frames) then love.event.quit() end
    if not options.frames then love.timer.sleep(1 / 60) end
end

function love.draw()
    for _, fly in ipairs(flies) do
        love.graphics.setColor(fly.glows and { 1, 0.9, 0.2 } or { 0.3, 0.4, 0.3 })
        love.graphics.rectangle("fill", fly.x - LEFT, fly.y - TOP, SIZE, SIZE)
    end
end

function love.quit()
    capture:close()
end
