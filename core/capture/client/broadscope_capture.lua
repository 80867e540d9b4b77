-- Sends a game's objects and pairs to Broadscope, or to a file that it can open. For Lua 5.1 to 5.4 and LuaJIT.
--
--     local capture = require("broadscope_capture").open()    -- once
--     capture:box(id, "enemy", x, y, w, h)                    -- on each frame, for each object
--     capture:pair(id, otherId)                               -- for each pair that the game found
--     capture:endFrame()
--
-- No call waits for the viewer: while it is slow or absent, whole frames are dropped. A value that a trace cannot hold
-- is left out, with a warning. The trace is version 1 until the game uses something from version 2. Going live needs
-- LuaSocket, which comes with LÖVE.

local USUAL_PORT = 7447
local FRAMES_BETWEEN_TRIES = 15
local FRAMES_TO_ANSWER = 60
local FRAMES_REMEMBERED = 600
local MOST_WAITING = 2 ^ 20
local MOST_WARNINGS = 30

-- These are the limits of the trace format.
local FURTHEST = 1e7
local MOST_TYPES, MOST_POOLS, MOST_PIECES, MOST_POINTS, MOST_SLOTS = 256, 256, 256, 10000, 250000
local MOST_OBJECTS, MOST_ITEMS = 2e6, 1e7
local LARGEST_ON_SOCKET, LARGEST_IN_FILE = 64 * 2 ^ 20, 256 * 2 ^ 20

local NO_BOX = "[null,null,null,null]"
local CLEAR = setmetatable({}, { __tostring = function() return "clear" end })

-- Some builds of LuaJIT 2.1 crash in compiled code that raises and catches errors, as the encoders below do.
local luaJit = rawget(_G, "jit")
if luaJit then luaJit.off(true, true) end

local concat, format = table.concat, string.format
local integerType = rawget(math, "type")

-- Texts

-- Takes a run of bytes that should be one UTF-8 letter, and replaces what is not with U+FFFD.
local function mendLetter(run)
    local lead, second = run:byte(1, 2)
    local length = lead >= 0xF0 and 4 or lead >= 0xE0 and 3 or 2
    local least = lead == 0xE0 and 0xA0 or lead == 0xF0 and 0x90 or 0x80
    local most = lead == 0xED and 0x9F or lead == 0xF4 and 0x8F or 0xBF
    if lead < 0xC2 or lead > 0xF4 or #run < length or second < least or second > most then return "\239\191\189" end
    return run:sub(1, length) .. (#run > length and "\239\191\189" or "")
end

local function escape(letter) return format("\\u%04x", letter:byte()) end

-- Warns once about each subject, on the console and in the trace's notes.
local function warn(self, subject, message)
    if self.warned[subject] or self.warningCount == MOST_WARNINGS then return end
    self.warned[subject], self.warningCount = true, self.warningCount + 1
    message = ("Broadscope: " .. message):sub(1, 300):gsub("[\128-\255][\128-\191]*", mendLetter)
    self.warnings[#self.warnings + 1] = message
    io.stderr:write(message, "\n")
end

local function leaveOut(self, what, why)
    warn(self, what, what .. " is left out: " .. (type(why) == "string" and why or "it could not be read"))
end

local function quoted(self, text)
    if text:find("[\128-\255]") then
        local mended = text:gsub("[\128-\255][\128-\191]*", mendLetter)
        if mended ~= text then warn(self, "UTF-8", 'part of "' .. mended .. '" is replaced: it is not UTF-8') end
        text = mended
    end
    return '"' .. text:gsub('[%z\1-\31"\\]', escape) .. '"'
end

-- Encoders. Each takes the capture and a value, and returns JSON that the reader accepts or raises an error with why.

local function need(condition, wanted)
    if not condition then error("it must be " .. wanted, 0) end
end

local function isWhole(value) return value == math.floor(value) and math.abs(value) ~= math.huge end

local function digits(value)
    if integerType and integerType(value) == "integer" then return format("%d", value) end
    if isWhole(value) and math.abs(value) < 2 ^ 63 then return format("%.0f", value + 0) end
    -- Some locales have a decimal comma.
    return (format("%.17g", value):gsub(",", "."))
end

-- NaN, infinity and nil become null, so that the viewer reports the game's bug.
local function number(_, value)
    if value == nil then return "null" end
    value = tonumber(value)
    need(value, "a number")
    if value ~= value or math.abs(value) == math.huge then return "null" end
    return digits(value)
end

local function within(least, most)
    return function(_, value)
        value = tonumber(value)
        need(value and value >= least and value <= most, format("from %.0f to %.0f", least, most))
        return digits(value)
    end
end

local function whole(least, most)
    local inRange = within(least, most)
    return function(self, value)
        need(isWhole(tonumber(value) or 0.5), "a whole number")
        return inRange(self, value)
    end
end

local function bits(_, value)
    if type(value) == "cdata" then value = tostring(value) end
    local unsigned = type(value) == "string" and value:match("^(%d+)ULL$")
    if unsigned and tonumber(unsigned) < 2 ^ 64 then return format("%s", unsigned:match("^0*(%d+)$")) end
    if unsigned == "18446744073709551615" then return "-1" end
    value = tonumber(type(value) == "string" and value:match("^(.-)LL$") or value)
    need(value and isWhole(value) and value >= -2 ^ 63 and value < 2 ^ 64, "a whole number of up to 64 bits")
    if value >= 2 ^ 63 then return format("%.0f", value) end
    if value >= -2 ^ 53 then return digits(value) end
    -- The reader takes a mask this low only without its sign. So 2^64 is added, in two halves of ten digits.
    local low = math.fmod(value, 10000000000)
    local high = 1844674407 + math.floor((value - low) / 1e10 + 0.5)
    low = low + 3709551616
    if low < 0 then high, low = high - 1, low + 10000000000 end
    return format("%.0f%010.0f", high, low)
end

local function flag(_, value)
    need(type(value) == "boolean" or type(value) == "number", "true or false")
    return value and value ~= 0 and "true" or "false"
end

local function textOf(value)
    if type(value) == "number" and isWhole(value) then return digits(value) end
    local text = tostring(value)
    need(type(value) ~= "table" or not text:find("^table: "), "a text")
    return text
end

local function text(self, value) return quoted(self, textOf(value)) end

local function name(self, value)
    need(value ~= nil and textOf(value) ~= "", "a name that is not empty")
    return text(self, value)
end

local function reason(self, value)
    return type(value) == "string" and text(self, value) or flag(self, value)
end

local function oneOf(...)
    local words, wanted = {}, "one of " .. concat({ ... }, ", ")
    for _, word in ipairs({ ... }) do words[word] = '"' .. word .. '"' end
    return function(_, value)
        need(words[value], wanted)
        return words[value]
    end
end

local function typeName(self, value)
    if self.types[value] then return self.types[value] end
    local plain, encoded = textOf(value), name(self, value)
    if not self.types[plain] then
        need(self.typeCount < MOST_TYPES, "one of at most 256 types")
        self.types[plain], self.typeCount = encoded, self.typeCount + 1
    end
    return encoded
end

local HAS_IDENTITY = { table = true, userdata = true, ["function"] = true, thread = true }

-- Encodes an id. A table or userdata gets a generated one, such as "coin-12", when it is first seen.
local function id(self, thing, kind)
    if type(thing) == "number" then
        return isWhole(thing) and math.abs(thing) <= 2 ^ 53 and digits(thing) or text(self, thing)
    end
    if not HAS_IDENTITY[type(thing)] then return thing == "" and '"(empty)"' or text(self, thing) end
    if not self.ids[thing] then
        self.idCount = self.idCount + 1
        self.ids[thing] = (kind or '"object"'):sub(1, -2) .. format('-%d"', self.idCount)
    end
    -- LÖVE makes a new userdata for a body or fixture whenever the last has been collected, so it must be held.
    if type(thing) == "userdata" then self.held[thing] = self.number end
    return self.ids[thing]
end

-- Makes the encoder of a list whose items mean nothing without each other, such as a point's.
local function row(encode, least, most)
    local wanted = "a list of " .. least .. (most and " to " .. most or "")
    return function(self, value)
        need(type(value) == "table" and #value >= least and #value <= (most or least), wanted)
        local items = {}
        for index = 1, #value do items[index] = encode(self, value[index]) end
        return "[" .. concat(items, ",") .. "]"
    end
end

local function addTo(items, self, what, encode, value)
    local ok, result = pcall(encode, self, value)
    if ok then items[#items + 1] = result else leaveOut(self, "an item of " .. what, result) end
end

-- Encodes the items of a list in which a bad one costs only itself.
local function itemsOf(self, what, encode, value)
    need(type(value) == "table" and (#value > 0 or next(value) == nil), "a list")
    local items = {}
    for index = 1, math.min(#value, MOST_ITEMS) do addTo(items, self, what, encode, value[index]) end
    return items
end

local function each(what, encode)
    return function(self, value) return "[" .. concat(itemsOf(self, what, encode, value), ",") .. "]" end
end

local function joined(members)
    local parts = {}
    for key, value in pairs(members) do parts[#parts + 1] = '"' .. key .. '":' .. value end
    table.sort(parts)
    return "{" .. concat(parts, ",") .. "}"
end

-- Returns a record's members, each encoded. One of `newerKeys` makes the trace version 2.
local function membersOf(self, what, given, keys, newerKeys)
    need(type(given) == "table", "a table")
    local members = {}
    for key, value in pairs(given) do
        local encode = keys[key] or newerKeys and newerKeys[key]
        local ok, result = false, "a trace has no such key"
        if encode and value ~= CLEAR then ok, result = pcall(encode, self, value) end
        if ok then
            members[key] = result
            if not keys[key] then self.version = 2 end
        elseif value ~= CLEAR then
            leaveOut(self, (HAS_IDENTITY[type(key)] and "a key" or tostring(key)) .. " of " .. what, result)
        end
    end
    return members
end

local function countOf(members, ...)
    local count = 0
    for index = 1, select("#", ...) do count = count + (members[select(index, ...)] and 1 or 0) end
    return count
end

local function record(what, keys, ...)
    local needed = { ... }
    return function(self, value)
        local members = membersOf(self, what, value, keys)
        for _, key in ipairs(needed) do need(members[key], what .. " with " .. key) end
        return joined(members)
    end
end

local function named(what, encode)
    local function member(self, entry) return text(self, entry[1]) .. ":" .. encode(self, entry[2]) end
    return function(self, value)
        need(type(value) == "table", "a table")
        local items = {}
        for key, item in pairs(value) do addTo(items, self, what, member, { key, item }) end
        table.sort(items)
        return "{" .. concat(items, ",") .. "}"
    end
end

local function plainValue(self, value)
    return (type(value) == "number" and number or type(value) == "boolean" and flag or text)(self, value)
end

local function colour(self, value)
    need(type(value) == "string" and value:find("^#%x%x%x%x%x%x$"), 'like "#56b4e9"')
    return text(self, value)
end

-- A colour may also be LÖVE's {red, green, blue}, each from 0 to 1.
local function anyColour(self, value)
    if type(value) ~= "table" then return text(self, value) end
    row(within(0, 1), 3, 4)(self, value)
    local function byte(index) return math.floor(value[index] * 255 + 0.5) end
    return format('"#%02x%02x%02x"', byte(1), byte(2), byte(3))
end

local vector, four, pair = row(number, 2), row(number, 4), row(id, 2)
local size, corner = within(0, FURTHEST), row(within(-FURTHEST, FURTHEST), 2)
local node = row(whole(-1e8, 1e8), 2)
local never = each("never", row(oneOf("static", "kinematic", "dynamic", "sensor"), 2))
local interactions = each("interactions", row(typeName, 2))

local PIECE_KEYS = {
    circle = size, rect = row(size, 2), capsule = row(corner, 2), polygon = row(corner, 3, MOST_POINTS),
    chain = row(corner, 2, MOST_POINTS), centre = corner, radius = size, loop = flag,
}

local function piece(self, value)
    local members = {}
    need(type(value) == "table", "a shape such as {circle = 8}")
    for key, item in pairs(value) do
        need(PIECE_KEYS[key], "a shape such as {circle = 8}")
        members[key] = PIECE_KEYS[key](self, item)
    end
    need(countOf(members, "circle", "rect", "capsule", "polygon", "chain") == 1,
        "one of circle, rect, capsule, polygon, chain")
    return joined(members)
end

local pieces = row(piece, 1, MOST_PIECES)

local function shape(self, value) return (type(value) == "table" and value[1] and pieces or piece)(self, value) end

local function ignored(self, value)
    need(type(value) == "table", "a list of two ids and a reason")
    return format("[%s,%s,%s]", id(self, value[1]), id(self, value[2]), text(self, value[3] or ""))
end

local function event(self, value)
    local members = membersOf(self, "an event", value, { begin = pair, ["end"] = pair })
    need(countOf(members, "begin", "end") == 1, "a begin or an end")
    return joined(members)
end

local QUERY_KEYS = {
    ray = four, box = four, shape = shape, at = vector, angle = number, radians = number, name = text, mask = bits,
    hits = each("hits", id), skip = each("skip", id),
    hit = function(self, value) return value and id(self, value) or "null" end,
}

local function query(self, value)
    local members = membersOf(self, "a query", value, QUERY_KEYS)
    need(countOf(members, "ray", "box", "shape") == 1, "a ray, a box or a shape")
    if members.hit and (members.hits or not members.ray) then
        members.hit = nil
        leaveOut(self, "hit of a query", "it is for a ray's nearest hit, in place of hits")
    end
    return joined(members)
end

local MARK_KEYS = {
    line = four, box = four, shape = shape, at = vector, angle = number, radians = number, text = text,
    colour = anyColour,
}

local function mark(self, value)
    need(type(value) == "table", "a table")
    local keys, ownShape = {}, {}
    for key, item in pairs(value) do
        if PIECE_KEYS[key] then ownShape[key] = item else keys[key] = item end
    end
    keys.shape = next(ownShape) and ownShape or keys.shape
    local members = membersOf(self, "a mark", keys, MARK_KEYS)
    local figures = countOf(members, "line", "box", "shape")
    need(figures == 1 or figures == 0 and members.text, "a line, a box, a shape or a text")
    return joined(members)
end

local slot = whole(0, MOST_SLOTS)
local POOL_KEYS = {
    pool = name, id = id, capacity = slot, fire = slot, free = slot, refuse = flag,
    why = oneOf("hit", "offscreen", "expired", "recycled"),
}

local function poolEvent(self, value)
    local members = membersOf(self, "a pool event", value, POOL_KEYS)
    need(members.pool and countOf(members, "capacity", "fire", "free", "refuse") == 1,
        "a pool with one of capacity, fire, free and refuse")
    local had = self.poolSizes[members.pool]
    local slots = math.max(had or 0, tonumber(members.capacity) or tonumber(members.fire or members.free or -1) + 1)
    need(had or self.poolCount < MOST_POOLS, "in one of at most 256 pools")
    need(self.slotCount - (had or 0) + slots <= MOST_SLOTS, "within 250,000 slots in all")
    self.poolSizes[members.pool] = slots
    self.poolCount, self.slotCount = self.poolCount + (had and 0 or 1), self.slotCount - (had or 0) + slots
    return joined(members)
end

-- The expected pairs are also kept, for adapters.
local function expectation(self, value)
    local encoded = pair(self, value)
    if type(value[1]) == "string" and type(value[2]) == "string" then self.expected[#self.expected + 1] = value end
    return encoded
end

local typeRecord = record("a type", { name = typeName, swept = flag, colour = colour }, "name")

local HEADER_KEYS = {
    format = oneOf("broadscope-trace"), version = whole(1, 2), game = text, yUp = flag, sharedEdges = flag,
    bothDirections = flag, pairsAre = oneOf("overlaps", "candidates", "begins"), masks = oneOf("either", "both"),
    pixelsPerUnit = number, nodeSize = number, interactions = interactions,
    world = record("the world", { bounds = four, edges = oneOf("open", "bounce", "wrap") }),
    types = function(self, value)
        local items = itemsOf(self, "types", typeRecord, value)
        return "[" .. concat(items, ",", 1, math.min(#items, MOST_TYPES)) .. "]"
    end,
}
local NEWER_HEADER_KEYS = {
    engine = text, margin = size, lag = whole(0, 60), never = never, events = each("events", oneOf("begin", "end")),
    expect = each("expect", expectation),
    layers = row(function(self, value) return text(self, value or "") end, 0, 64),
}
local OBJECT_KEYS = {
    type = typeName, box = four, jumped = flag, rounded = flag, from = vector, category = bits, mask = bits,
}
local NEWER_OBJECT_KEYS = {
    shape = shape, at = vector, angle = number, radians = number, velocity = vector, name = text, partOf = id,
    body = oneOf("static", "kinematic", "dynamic"), sensor = flag, group = bits, never = never, off = reason,
    blind = reason, deaf = reason, asleep = flag, oneWay = flag, partial = flag, drawn = four,
    values = named("values", plainValue),
}
local FRAME_KEYS = { frame = whole(0, 1e12), interactions = interactions, timings = named("timings", number) }
local NEWER_FRAME_KEYS = { keep = flag, dt = size }

-- These are the encoders of the items in a frame's lists.
local LISTS = {
    pairs = pair, ignored = ignored, notes = text, dirty = node, pools = poolEvent,
    pcls = record("a PCL", { node = node, members = each("members", id), rebuilt = flag }, "node", "members"),
}
local NEWER_LISTS = {
    gone = id, candidates = pair, events = event, queries = query, draw = mark,
    contacts = record("a contact", {
        pair = pair, normal = vector, points = each("points", vector), depth = number, impulse = number, held = flag,
        sensor = flag, at = row(row(number, 2, 3), 2),
    }, "pair"),
}

-- Rounds to 32 bits, as the reader does before it checks a limit.
local function asFloat32(value)
    if value == 0 then return 0 end
    local scale = 2 ^ (23 - math.floor(math.log(math.abs(value)) / math.log(2)))
    return math.floor(value * scale + 0.5) / scale
end

local function expectedByEnvironment(self)
    local expected = {}
    for item in (os.getenv("BROADSCOPE_EXPECT") or ""):gmatch("[^,%s][^,]*") do
        local first, second = item:match("^([^:]-)%s*:%s*([^:]-)%s*$")
        if first and first ~= "" and second ~= "" then
            expected[#expected + 1] = expectation(self, { first, second })
        else
            leaveOut(self, "part of BROADSCOPE_EXPECT", "it must be like player:coin,bullet:wall")
        end
    end
    return concat(expected, ",")
end

local function headerOf(self, given)
    local ok, header = pcall(membersOf, self, "the header", given, HEADER_KEYS, NEWER_HEADER_KEYS)
    if not ok then leaveOut(self, "the header", header) end
    header = ok and header or {}
    local expected = expectedByEnvironment(self)
    if expected ~= "" then
        local own = (header.expect or "[]"):sub(2, -2)
        header.expect = "[" .. own .. (own == "" and "" or ",") .. expected .. "]"
    end
    if header.version == "2" or header.pairsAre == '"begins"' or header.expect then self.version = 2 end
    header.format, header.version = nil, nil

    local function keepIf(key, fits, wanted)
        if fits or not header[key] then return end
        header[key] = nil
        leaveOut(self, key .. " of the header", "it must be " .. wanted)
    end
    local scale = asFloat32(tonumber(header.pixelsPerUnit) or 0)
    keepIf("pixelsPerUnit", scale >= 1e-6 and scale <= 1e6, "from 0.000001 to 1,000,000")
    local function fits(length, least)
        length = asFloat32(tonumber(length) or -1) * (header.pixelsPerUnit and scale or 1)
        return length >= least and length <= FURTHEST
    end
    keepIf("nodeSize", fits(header.nodeSize, 1), "from 1 to 10,000,000 pixels")
    local x, y, width, height = ((header.world or "") .. "[0,0,640,480]"):match("%[%-?(.-),%-?(.-),(.-),(.-)%]")
    keepIf("world", fits(x, 0) and fits(y, 0) and fits(width, 1) and fits(height, 1), "1 to 10,000,000 pixels wide")
    return next(header) and "," .. joined(header):sub(2, -2) or ""
end

-- The file or socket

local function hangUp(self)
    if self.socket then self.socket:close() end
    if self.file then self.file:close() end
    self.socket, self.file, self.waiting = nil, nil, ""
end

local function flush(self, patience)
    if self.waiting == "" then return end
    if self.file then
        if not (self.file:write(self.waiting) and self.file:flush()) then
            warn(self, "file", "the trace is cut short, because its file cannot be written")
            hangUp(self)
        end
        self.waiting = ""
        return
    end
    local ok, _, ready = pcall(self.luaSocket.select, nil, { self.socket }, patience)
    if not ok or not ready or not ready[1] then return end
    local sent, problem, partly = self.socket:send(self.waiting)
    if not sent and problem ~= "timeout" then return hangUp(self) end
    self.answered = true
    self.waiting = self.waiting:sub((sent or partly) + 1)
end

local function sendHeader(self)
    self.waiting = self.waiting .. '{"format":"broadscope-trace","version":' .. self.version .. self.header .. "}\n"
    self.versionSent, self.lastSent = self.version, nil
end

local function redial(self)
    self.framesSinceDial = self.framesSinceDial + 1
    -- Windows tells of a refusal in a way that LuaSocket cannot see, so a call with no answer must be given up.
    if self.socket and not self.answered and self.framesSinceDial > FRAMES_TO_ANSWER then hangUp(self) end
    if self.socket or self.dials > 0 and self.framesSinceDial < FRAMES_BETWEEN_TRIES then return end
    self.dials, self.framesSinceDial, self.answered = self.dials + 1, 0, false
    self.socket = (self.luaSocket.tcp4 or self.luaSocket.tcp)()
    if not self.socket then return end
    self.socket:settimeout(0)
    self.socket:setoption("tcp-nodelay", true)
    sendHeader(self)
    local connected, problem = self.socket:connect(self.host, self.port)
    if not connected and problem ~= "timeout" then hangUp(self) end
end

local openCaptures = {}

local function openTarget(self, target)
    target = target:gsub("^tcp:localhost:", "tcp:")
    local isSocket = target:sub(1, 4) == "tcp:"
    -- Two writers would garble a file, so the later one takes over, and the trace shows a restart. So does an adapter
    -- on a socket, since a game makes a new world for each level.
    local place = (self.isAdapter or not isSocket) and target or nil
    local earlier = openCaptures[place]
    if earlier then earlier:close() end
    if isSocket then
        -- Host names are not accepted, because looking one up can take seconds.
        local host, port = target:match("^tcp:(%d+%.%d+%.%d+%.%d+):(%d+)$")
        port = port or target:match("^tcp:(%d*)$")
        if not port then error(target .. " is not tcp:PORT or tcp:ADDRESS:PORT", 0) end
        self.luaSocket = require("socket")
        self.host, self.port = host or "127.0.0.1", tonumber(port) or USUAL_PORT
    else
        local file, problem = io.open(target, earlier and "ab" or "wb")
        self.file = file or error(problem, 0)
        sendHeader(self)
    end
    if place then self.place, openCaptures[place] = place, self end
end

-- Frames

local function isAlive(thing) return thing:isDestroyed() == false end

local function letGoOfTheUnused(self)
    for thing, lastNamed in pairs(self.held) do
        if self.number - lastNamed >= FRAMES_REMEMBERED then
            local ok, alive = pcall(isAlive, thing)
            if not (ok and alive) then self.held[thing] = nil end
        end
    end
end

local function beginFrame(self)
    if self.host then redial(self) end
    flush(self, 0)
    self.objects, self.objectsById, self.lists = {}, {}, { pairs = {} }
    -- Windows takes seconds to refuse a call, so only the first call's frames are kept until the answer.
    local isOpen = self.file or self.socket and (self.answered or self.dials == 1)
    self.recording = (isOpen or false) and #self.waiting < MOST_WAITING
    self.whole = self.lastSent == nil
end

local function listNamed(self, key)
    if NEWER_LISTS[key] then self.version = 2 end
    self.lists[key] = self.lists[key] or {}
    return self.lists[key]
end

local function add(self, key, value)
    if self.recording then addTo(listNamed(self, key), self, key, LISTS[key] or NEWER_LISTS[key], value) end
end

local function objectMembers(self, given)
    local members = membersOf(self, "an object", given, OBJECT_KEYS, NEWER_OBJECT_KEYS)
    for key, value in pairs(given) do
        if value == CLEAR and (OBJECT_KEYS[key] or self.version == 2 and NEWER_OBJECT_KEYS[key]) then
            members[key] = "null"
        end
    end
    if members.angle and members.radians and members.radians ~= "null" then
        members.angle = nil
        leaveOut(self, "angle of an object", "the object also has radians")
    end
    -- An object whose shape is lost stays in the frame, or each of its pairs would be reported as well.
    if (given.box or given.shape) and not (members.box or members.shape) then members.box = NO_BOX end
    return members
end

local function membersOrNone(self, given)
    local ok, members = pcall(objectMembers, self, given)
    if not ok then leaveOut(self, "the last argument for an object", members) end
    return ok and members or {}
end

local function addObject(self, thing, members)
    local object = { id = id(self, thing, members.type ~= "null" and members.type or nil), members = members }
    object.key = object.id:match('^"(%-?%d+)"$') or object.id
    self.objects[#self.objects + 1] = object
    self.objectsById[object.key] = self.objectsById[object.key] or object
end

local function merge(members, more)
    if more.angle or more.radians then members.angle, members.radians = nil, nil end
    for key, value in pairs(more) do members[key] = value end
    return members
end

local function coordinate(self, value)
    if value ~= nil and not tonumber(value) then leaveOut(self, "a coordinate of an object", "it must be a number") end
    return number(self, tonumber(value))
end

local function typeOrNone(self, kind)
    local ok, result = pcall(typeName, self, kind or "object")
    if not ok then leaveOut(self, "type of an object", result) end
    return ok and result or nil
end

-- Encodes the frame's objects, less any that would have neither a box nor a shape.
local function encodeObjects(self, keeps)
    if not keeps then self.boxed, self.shaped, self.objectCount = {}, {}, 0 end
    local boxed, shaped, texts = self.boxed, self.shaped, self.lists.objects or {}
    for _, gone in ipairs(self.lists.gone or {}) do
        local key = gone:match('^"(%-?%d+)"$') or gone
        if boxed[key] or shaped[key] then self.objectCount = self.objectCount - 1 end
        boxed[key], shaped[key] = nil, nil
    end
    for _, object in ipairs(self.objects) do
        local key, members = object.key, object.members
        local hasBox = members.box ~= "null" and (members.box or boxed[key]) and true or nil
        local hasShape = members.shape ~= "null" and (members.shape or shaped[key]) and true or nil
        if self.version == 1 and not members.box or not (hasBox or hasShape) then
            warn(self, "figure", "the object " .. object.id .. " is left out: it has neither a box nor a shape")
        else
            if not (boxed[key] or shaped[key]) then self.objectCount = self.objectCount + 1 end
            if self.objectsById[key] == object then boxed[key], shaped[key] = hasBox, hasShape end
            local encoded = '{"id":' .. object.id
            for member, value in pairs(members) do encoded = encoded .. ',"' .. member .. '":' .. value end
            texts[#texts + 1] = encoded .. "}"
        end
    end
    return texts
end

-- Returns the frame's number, or nil if it could not be sent.
local function sendFrame(self, members)
    if self.versionSent ~= self.version then
        if self.lastSent then
            warn(self, "version", "the trace starts again as version 2. To avoid that, open it with version = 2")
        end
        sendHeader(self)
    end
    local frameNumber = tonumber(members.frame) or self.number
    local keeps = members.keep == "true" and self.lastSent == frameNumber - 1
    if not keeps then members.keep, self.lists.gone = nil, nil end
    -- An empty list of candidates says more than an absent one.
    self.hasCandidates = self.hasCandidates or self.lists.candidates ~= nil
    if self.hasCandidates then listNamed(self, "candidates") end
    self.lists.objects = encodeObjects(self, keeps)
    for _, warning in ipairs(self.warnings) do add(self, "notes", warning) end

    local parts = { '{"frame":' .. digits(frameNumber) }
    local fits = math.max(self.objectCount, #self.objects) <= MOST_OBJECTS
    members.frame, members.interactions = nil, self.interactions
    for key, value in pairs(members) do parts[#parts + 1] = '"' .. key .. '":' .. value end
    for key, items in pairs(self.lists) do
        parts[#parts + 1] = '"' .. key .. '":[' .. concat(items, ",") .. "]"
        fits = fits and #items <= MOST_ITEMS
    end
    local line = concat(parts, ",") .. "}\n"
    if not fits or #line > (self.host and LARGEST_ON_SOCKET or LARGEST_IN_FILE) then
        return warn(self, "size", "a frame is dropped, because it is larger than a trace allows")
    end
    self.waiting, self.warnings = self.waiting .. line, {}
    return frameNumber
end

local function addListedObject(self, given)
    need(type(given) == "table" and given.id ~= nil, "an object with an id")
    local keys = merge({}, given)
    keys.id = nil
    addObject(self, given.id, objectMembers(self, keys))
end

-- Moves the lists among a frame's extras into the frame, and returns the other members.
local function frameMembers(self, extras)
    need(type(extras) == "table", "a table")
    local others = {}
    for key, value in pairs(extras) do
        local encode = LISTS[key] or NEWER_LISTS[key] or key == "objects" and addListedObject
        if not encode then
            if self.recording or key == "interactions" then others[key] = value end
        elseif self.recording then
            if key == "notes" and type(value) == "string" then value = { value } end
            local ok, items = pcall(itemsOf, self, key, encode, value)
            if not ok then leaveOut(self, key .. " of a frame", items) end
            local list = ok and listNamed(self, key)
            for _, item in ipairs(ok and items or {}) do list[#list + 1] = item end
        end
    end
    return membersOf(self, "a frame", others, FRAME_KEYS, NEWER_FRAME_KEYS)
end

-- `recording` is false while frames are being dropped. `whole` is true if this frame must list all the objects, even
-- though it ends with keep = true.
local Capture = {}
Capture.__index = Capture

-- Adds an object's box. `thing` is a name, a whole number, or the game's own table. `extras` is optional, and has an
-- object's keys in a trace, such as {jumped = true, category = 1, mask = 6}.
function Capture:box(thing, kind, x, y, width, height, extras)
    if not self.recording then return end
    local box = format("[%s,%s,%s,%s]", coordinate(self, x), coordinate(self, y), coordinate(self, width),
        coordinate(self, height))
    local members = { type = typeOrNone(self, kind), box = box }
    addObject(self, thing, extras and merge(members, membersOrNone(self, extras)) or members)
end

-- Adds an object with a true shape, such as {circle = 8}, whose origin is at x and y. `extras` is optional, such as
-- {radians = 0.5, body = "dynamic", sensor = true}.
function Capture:shape(thing, kind, outline, x, y, extras)
    if not self.recording then return end
    self.version = 2
    local members = membersOrNone(self, { shape = outline or {} })
    members.type = typeOrNone(self, kind)
    members.at = format("[%s,%s]", coordinate(self, x or 0), coordinate(self, y or 0))
    addObject(self, thing, extras and merge(members, membersOrNone(self, extras)) or members)
end

-- Changes some keys of an object of this frame, or of one that keep = true carries over. A key that is set to
-- the module's `clear` is cleared.
function Capture:update(thing, keys)
    if not self.recording then return end
    local members = membersOrNone(self, keys)
    local encoded = id(self, thing, members.type ~= "null" and members.type or nil)
    local object = self.objectsById[encoded:match('^"(%-?%d+)"$') or encoded]
    if object then merge(object.members, members) else addObject(self, thing, members) end
end

-- Stops keep = true from carrying an object over.
function Capture:remove(thing) add(self, "gone", thing) end

-- Adds a pair that the game found on this frame.
function Capture:pair(thing, other)
    if not self.recording then return end
    local list = self.lists.pairs
    list[#list + 1] = "[" .. id(self, thing) .. "," .. id(self, other) .. "]"
end

-- Adds a pair that the game skips on purpose on this frame.
function Capture:ignore(thing, other, why)
    if not self.recording then return end
    local ok, result = pcall(textOf, why or "")
    if not ok then leaveOut(self, "the reason for ignoring a pair", result) end
    add(self, "ignored", { thing, other, ok and result or "" })
end

-- Adds a pair that the game's broad phase proposed on this frame.
function Capture:candidate(thing, other) add(self, "candidates", { thing, other }) end

-- Describes a pair that is also given to `pair`: {normal = {0, 1}, points = {{3, 4}}, depth = 0.5} and so on.
function Capture:contact(thing, other, keys)
    if not self.recording then return end
    local contact = { pair = { thing, other } }
    for key, value in next, type(keys) == "table" and keys or {} do contact[key] = value end
    add(self, "contacts", contact)
end

-- Adds the event that the game raised as a pair began. The header needs events = {"begin", "end"}.
function Capture:beginEvent(thing, other) add(self, "events", { begin = { thing, other } }) end

-- Adds the event that the game raised as a pair ended.
function Capture:endEvent(thing, other) add(self, "events", { ["end"] = { thing, other } }) end

-- Adds a query and its answer: {ray = {x0, y0, x1, y1}, hit = wall or false}, or {box = {x, y, w, h}, hits = {coin}}.
function Capture:query(keys) add(self, "queries", keys) end

-- Adds a mark: {line = {x0, y0, x1, y1}}, {text = "jump", at = {x, y}} or {circle = 8, at = {x, y}}, with any colour.
function Capture:draw(keys) add(self, "draw", keys) end

-- Adds a note to this frame.
function Capture:note(note) add(self, "notes", note) end

-- Sends the frame, and starts the next. `extras` has a frame's keys in a trace, such as notes = {"boss"},
-- timings = {collide = 0.4}, dt, dirty, pcls and pools. Interactions apply from this frame on. With keep = true, the
-- last frame's objects stay.
function Capture:endFrame(extras)
    local ok, members = pcall(frameMembers, self, extras or {})
    if not ok then leaveOut(self, "the argument of endFrame", members) end
    members = ok and members or {}
    self.interactions = members.interactions or self.interactions
    self.lastSent = self.recording and sendFrame(self, members) or nil
    self.number = self.number + 1
    if self.number % FRAMES_REMEMBERED == 0 then letGoOfTheUnused(self) end
    beginFrame(self)
end

-- Closes the capture. It waits up to a quarter of a second for the viewer to receive the last frames.
function Capture:close()
    for _ = 1, 25 do flush(self, 0.01) end
    hangUp(self)
    self.host, self.recording, self.held = nil, false, {}
    if openCaptures[self.place] == self then openCaptures[self.place] = nil end
end

local function newCapture(target, header, isAdapter)
    local self = setmetatable({
        number = 0, version = 1, waiting = "", dials = 0, framesSinceDial = 0, isAdapter = isAdapter,
        ids = setmetatable({}, { __mode = "k" }), idCount = 0, held = {}, types = { object = '"object"' },
        typeCount = 1, poolSizes = {}, poolCount = 0, slotCount = 0,
        warned = {}, warningCount = 0, warnings = {}, expected = {},
    }, Capture)
    self.header = headerOf(self, header or {})
    local variable = os.getenv("BROADSCOPE_TARGET")
    local ok, problem = pcall(openTarget, self, target or variable ~= "" and variable or "tcp:")
    if not ok and not isAdapter and (target or not variable) then error(problem, 3) end
    if not ok then warn(self, "target", "nothing is recorded: " .. problem) end
    beginFrame(self)
    return self
end

-- Opens a capture.
-- `target` is "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of a file. nil stands for the variable
-- BROADSCOPE_TARGET, or else a viewer on this computer.
-- `header` goes into the trace's header: {interactions = {{"player", "coin"}}, nodeSize = 64, yUp = true} and so on.
-- An invalid `target`, or a file that cannot be created, raises an error here. No later call raises one.
local function open(target, header)
    -- A tail call would hide this function from the error's level, and so blame the wrong line.
    local capture = newCapture(target, header, false)
    return capture
end

-- What the adapters share

local adapter = { warn = warn, list = listNamed }

-- Opens a capture with an engine's header, overridden by the user's options. It never raises an error.
function adapter.open(header, options)
    merge(header, options)
    header.target, header.typeOf = nil, nil
    return newCapture(options.target, header, true)
end

-- Runs a part of an adapter while it is recording. A failure costs the frame, and never reaches the game.
function adapter.guard(capture, action, ...)
    if not capture.recording then return end
    local ok, problem = pcall(action, ...)
    if ok then return end
    capture.recording = false
    warn(capture, action, "a frame is dropped, because the world could not be read: " .. tostring(problem))
end

local function textIn(thing, key)
    local value = thing[key]
    return type(value) == "string" and value ~= "" and value or nil
end

local function typeAndNameIn(thing)
    if type(thing) == "string" and thing ~= "" then return thing end
    if type(thing) ~= "table" then return end
    local ownName = textIn(thing, "name")
    local kind = textIn(thing, "type") or textIn(thing, "kind") or textIn(thing, "tag")
        or textIn(thing, "collision_class") or type(thing.class) == "table" and textIn(thing.class, "name")
        or ownName and ownName:match("^(.*[^%d_%- ])")
    return kind, ownName
end

-- Returns the type and the name that a game's own text or table gives, if it gives them.
function adapter.typeAndNameIn(thing)
    local ok, kind, ownName = pcall(typeAndNameIn, thing)
    if ok then return kind, ownName end
end

-- Returns what the user's `typeOf` makes of a thing, if there is one and it works.
function adapter.chosenType(capture, typeOf, thing)
    if not typeOf then return nil end
    local ok, result = pcall(typeOf, thing)
    if not ok then warn(capture, "typeOf", "typeOf failed: " .. tostring(result)) end
    return ok and result or nil
end

return { open = open, clear = CLEAR, adapter = adapter }
