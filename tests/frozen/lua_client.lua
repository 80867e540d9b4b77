-- Frozen: never edit this file. See README.md.
-- A game in Lua that makes every call of the capture client, and misses one pair on frame 1.
local capture = require("broadscope_capture").open(arg[1], { game = "Lua", interactions = { { "player", "coin" } } })
local wall = {}
for frame = 0, 2 do
    assert(capture.recording)
    capture:box(1, "player", 0, 0, 10, 10, { jumped = true, category = 1, mask = 3 })
    capture:box(2, "coin", 5, 5, 4, 4)
    capture:box("collected", "coin", 1, 1, 2, 2)
    capture:box(wall, "wall", 0, 0, 16, 16)
    if frame ~= 1 then capture:pair(1, 2) end
    capture:ignore(1, "collected", "already collected")
    capture:endFrame({ notes = { "a note" }, timings = { collide = 0.5 } })
end
capture:close()
assert(not capture.recording)
