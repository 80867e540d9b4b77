-- Sends a game's boxes and pairs to Broadscope, or to a file that it can open. For Lua 5.1 to 5.4 and LuaJIT.
--
--     local capture = require("broadscope_capture").open()    -- once
--     capture:box(id, "enemy", x, y, w, h)                    -- on each frame, for each object
--     capture:pair(id, otherId)                               -- for each pair that the game found
--     capture:endFrame()
--
-- No call waits for the viewer: while it is slow or absent, whole frames are dropped. Going live needs LuaSocket, which
-- comes with LÖVE.

local USUAL_PORT = 7447
local FRAMES_BETWEEN_TRIES = 15
local MOST_WAITING = 2 ^ 20

local function encodeNumber(value)
    if value ~= value or math.abs(value) == math.huge then return "null" end
    if math.type and math.type(value) == "integer" then return string.format("%d", value) end
    -- Some locales have a decimal comma.
    return (string.format("%.17g", value):gsub(",", "."))
end

local function encodeText(value)
    local function escape(letter) return string.format("\\u%04x", letter:byte()) end
    return '"' .. tostring(value):gsub('[%z\1-\31"\\]', escape) .. '"'
end

local function encode(value, depth)
    if type(value) == "number" then return encodeNumber(value) end
    if type(value) == "boolean" then return tostring(value) end
    if value == nil or depth > 8 then return "null" end
    if type(value) ~= "table" then return encodeText(value) end
    local parts = {}
    if #value > 0 or next(value) == nil then
        for index = 1, #value do parts[index] = encode(value[index], depth + 1) end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in pairs(value) do parts[#parts + 1] = encodeText(key) .. ":" .. encode(item, depth + 1) end
    return "{" .. table.concat(parts, ",") .. "}"
end

-- Encodes extra members, each with a leading comma, for appending to a JSON object that is not empty.
local function encodeExtras(extras)
    local text = ""
    for key, value in pairs(extras or {}) do text = text .. "," .. encodeText(key) .. ":" .. encode(value, 0) end
    return text
end

-- Encodes a coordinate. A value that is not a number becomes null, so that the viewer reports the game's bug.
local function encodeCoordinate(value)
    return encodeNumber(tonumber(value) or 0 / 0)
end

local Capture = {}
Capture.__index = Capture

-- Encodes an id. A table or userdata gets a generated id, such as "coin-12", when it is first seen.
local function encodeId(self, thing, kind)
    if type(thing) ~= "table" and type(thing) ~= "userdata" then
        return type(thing) == "number" and encodeNumber(thing) or encodeText(thing)
    end
    if not self.ids[thing] then
        self.idCount = self.idCount + 1
        self.ids[thing] = encodeText(tostring(kind or "object") .. "-" .. self.idCount)
    end
    return self.ids[thing]
end

local function hangUp(self)
    if self.socket then self.socket:close() end
    if self.file then self.file:close() end
    self.socket, self.file, self.waiting = nil, nil, ""
end

local function flush(self, patience)
    if self.waiting == "" then return end
    if self.file then
        if not (self.file:write(self.waiting) and self.file:flush()) then hangUp(self) end
        self.waiting = ""
        return
    end
    local _, ready = self.luaSocket.select(nil, { self.socket }, patience)
    if not ready or not ready[1] then return end
    local sent, problem, partly = self.socket:send(self.waiting)
    if not sent and problem ~= "timeout" then return hangUp(self) end
    self.waiting = self.waiting:sub((sent or partly) + 1)
end

local function dial(self)
    self.socket = (self.luaSocket.tcp4 or self.luaSocket.tcp)()
    if not self.socket then return end
    self.socket:settimeout(0)
    self.socket:setoption("tcp-nodelay", true)
    self.waiting = self.header
    local connected, problem = self.socket:connect(self.host, self.port)
    if not connected and problem ~= "timeout" then hangUp(self) end
end

local function beginFrame(self)
    if self.host and not self.socket and self.number % FRAMES_BETWEEN_TRIES == 0 then dial(self) end
    flush(self, 0)
    self.objects, self.pairs, self.ignored = {}, {}, {}
    self.recording = (self.socket or self.file) ~= nil and #self.waiting < MOST_WAITING
end

-- Adds an object's box. `thing` is a name, a whole number, or the game's own table. `extras` is optional, for example
-- {jumped = true, category = 1, mask = 6}.
function Capture:box(thing, type, x, y, width, height, extras)
    if not self.recording then return end
    self.objects[#self.objects + 1] = string.format('{"id":%s,"type":%s,"box":[%s,%s,%s,%s]%s}',
        encodeId(self, thing, type), encodeText(type or "object"), encodeCoordinate(x), encodeCoordinate(y),
        encodeCoordinate(width), encodeCoordinate(height), encodeExtras(extras))
end

-- Adds a pair that the game found on this frame.
function Capture:pair(thing, other)
    if not self.recording then return end
    self.pairs[#self.pairs + 1] = "[" .. encodeId(self, thing) .. "," .. encodeId(self, other) .. "]"
end

-- Adds a pair that the game skips on purpose on this frame.
function Capture:ignore(thing, other, reason)
    if not self.recording then return end
    self.ignored[#self.ignored + 1] =
        string.format("[%s,%s,%s]", encodeId(self, thing), encodeId(self, other), encodeText(reason or ""))
end

-- Sends the frame, and starts the next. `extras` may have notes = {"boss"}, timings = {collide = 0.4}, dirty, pcls,
-- pools and interactions. Interactions apply from this frame on.
function Capture:endFrame(extras)
    local all = { interactions = self.interactions }
    for key, value in pairs(extras or {}) do all[key] = value end
    self.interactions = all.interactions
    if self.recording then
        self.waiting = self.waiting .. '{"frame":' .. encodeNumber(self.number)
            .. ',"objects":[' .. table.concat(self.objects, ",") .. '],"pairs":[' .. table.concat(self.pairs, ",")
            .. '],"ignored":[' .. table.concat(self.ignored, ",") .. "]" .. encodeExtras(all) .. "}\n"
    end
    self.number = self.number + 1
    beginFrame(self)
end

-- Closes the capture. It waits up to a quarter of a second for the viewer to receive the last frames.
function Capture:close()
    for _ = 1, 25 do flush(self, 0.01) end
    hangUp(self)
    self.host, self.recording = nil, false
end

-- Opens a capture.
-- `target` is nil for a viewer on this computer, "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of a file.
-- `header` goes into the trace's header: {interactions = {{"player", "coin"}}, nodeSize = 64, yUp = true} and so on.
-- An invalid address, or a file that cannot be created, raises an error here. No later call raises one.
local function open(target, header)
    local self = setmetatable({ number = 0, waiting = "", idCount = 0 }, Capture)
    self.ids = setmetatable({}, { __mode = "k" })
    self.header = '{"format":"broadscope-trace","version":1' .. encodeExtras(header) .. "}\n"
    target = (target or "tcp:"):gsub("^tcp:localhost:", "tcp:")
    if target:sub(1, 4) == "tcp:" then
        -- Host names are not accepted, because looking one up can take seconds.
        local host, port = target:match("^tcp:(%d+%.%d+%.%d+%.%d+):(%d+)$")
        port = port or target:match("^tcp:(%d*)$")
        if not port then error(target .. " is not tcp:PORT or tcp:ADDRESS:PORT", 2) end
        self.luaSocket, self.host, self.port = require("socket"), host or "127.0.0.1", tonumber(port) or USUAL_PORT
    else
        self.file, self.waiting = assert(io.open(target, "wb")), self.header
    end
    beginFrame(self)
    return self
end

return { open = open }
