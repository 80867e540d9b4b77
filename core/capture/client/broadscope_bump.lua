-- Sends a bump.lua world to Broadscope. For bump 3, with broadscope_capture.lua beside it.
--
--     local capture = require("broadscope_bump").attach(world)
--
-- In LÖVE, each turn of the main loop is then a frame. Elsewhere, call `capture:endFrame()` at the end of each. The
-- adapter only listens, so the game plays as it did.

local broadscope = require((...):match("^(.-)[^./]*$") .. "broadscope_capture")
local adapter, CLEAR = broadscope.adapter, broadscope.clear

local REFUSED = "the filter of the one that moved returned no response"
local NOT_TESTED = "neither was moved with world:move, and world:update tests nothing"

local function overlap(x, y, w, h, other)
    return x < other.x + other.w and other.x < x + w and y < other.y + other.h and other.y < y + h
end

-- bump's own guide tells items apart by flags such as `isCoin`.
local function typeByFlag(item)
    local found
    for key, value in next, type(item) == "table" and item or {} do
        local word = value == true and type(key) == "string" and key:match("^is_?(%u?%l.*)")
        if word and found then return nil end
        found = word and word:lower() or found
    end
    return found
end

-- Returns where an item itself says that it is, if it says.
local function ownPlaceOf(item)
    if type(item) ~= "table" then return nil end
    local x, y = rawget(item, "x"), rawget(item, "y")
    if type(x) == "number" and type(y) == "number" then return x, y end
end

-- Returns the share of a side that lies before an item's own coordinate, if that is its edge or its middle.
local function anchorOf(own, start, side)
    local share = (own - start) / side
    return own ~= 0 and (share == 0 or share == 0.5 or share == 1) and share or nil
end

-- An item has no velocity, so a long step that was not swept is a teleport unless it is much like the step before.
local function isAJump(known, stepX, stepY)
    if math.abs(stepX) <= known.w / 2 and math.abs(stepY) <= known.h / 2 then return false end
    local lastX, lastY = known.stepX or 0, known.stepY or 0
    return (stepX - lastX) ^ 2 + (stepY - lastY) ^ 2 > (lastX ^ 2 + lastY ^ 2) / 4
end

local function link(links, a, b)
    links[a] = links[a] or {}
    links[a][b] = true
end

local function areLinked(links, a, b) return links[a] and links[a][b] or links[b] and links[b][a] or false end

local Watcher = {}
Watcher.__index = Watcher

function Watcher:forgetFrame()
    self.checked, self.bent, self.refused, self.accepted, self.found = {}, {}, {}, {}, {}
    self.collisions, self.reported, self.queries, self.removed = {}, {}, {}, {}
end

function Watcher:knownAs(item)
    local known = self.items[item]
    if not known then
        local kind, name = adapter.typeAndNameIn(item)
        kind = adapter.chosenType(self.capture, self.typeOf, item) or kind or typeByFlag(item) or "item"
        known = { type = tostring(kind), name = name }
        self.items[item] = known
    end
    return known
end

function Watcher:letTypesMeet(a, b)
    if areLinked(self.typesMet, a, b) then return end
    link(self.typesMet, a, b)
    self.interactions[#self.interactions + 1] = { a, b }
    self.hasNewInteractions = true
end

-- Returns the item's box at its own x and y, if that is not where bump has it.
local function strayBox(item, known)
    local x, y = ownPlaceOf(item)
    if not x then return nil end
    known.anchorX = known.anchorX or anchorOf(x, known.x, known.w)
    known.anchorY = known.anchorY or anchorOf(y, known.y, known.h)
    if not (known.anchorX and known.anchorY) then return nil end
    x, y = x - known.anchorX * known.w, y - known.anchorY * known.h
    return math.abs(x - known.x) + math.abs(y - known.y) > 1e-6 and { x, y, known.w, known.h } or nil
end

function Watcher:place(item, rect)
    local known = self:knownAs(item)
    local stepX, stepY = rect.x - (known.x or rect.x), rect.y - (known.y or rect.y)
    known.isNew = not known.x
    known.hasChanged = known.isNew or stepX ~= 0 or stepY ~= 0 or rect.w ~= known.w or rect.h ~= known.h
    known.x, known.y, known.w, known.h, known.frame = rect.x, rect.y, rect.w, rect.h, self.frame
    -- An item that slid, bounced or was added again did not take the straight path that the viewer would assume.
    if self.bent[item] or self.removed[item] then known.stepX, known.stepY = 0, 0 end
    known.jumped = isAJump(known, stepX, stepY)
    known.stepX, known.stepY = stepX, stepY
    known.isBusy = self.checked[item] or known.hasChanged and not known.isNew
    known.isInDoubt = false
    return known
end

-- Says why each pair near a busy item was not reported, unless a fast item has stepped over the other.
function Watcher:explainNearPairs(item, known, reach)
    local explained = self.reported
    local stepX, stepY = known.jumped and 0 or known.stepX, known.jumped and 0 or known.stepY
    local x, y = math.min(known.x, known.x - stepX), math.min(known.y, known.y - stepY)
    local w, h = known.w + math.abs(stepX), known.h + math.abs(stepY)
    for _, other in ipairs((self.queryRect(self.world, x - reach, y - reach, w + 2 * reach, h + 2 * reach))) do
        local near = self.items[other]
        local slack = near.jumped and 0 or math.max(math.abs(near.stepX), math.abs(near.stepY))
        if other ~= item and not areLinked(explained, item, other) and areLinked(self.typesMet, known.type, near.type)
            and overlap(x - slack, y - slack, w + 2 * slack, h + 2 * slack, near) then
            link(explained, item, other)
            local isMeant
            if areLinked(self.refused, item, other) and not areLinked(self.accepted, item, other) then
                self.capture:ignore(item, other, REFUSED)
                -- A filter that has let these types collide before refuses on purpose, as for a one-way platform.
                isMeant = areLinked(self.typesAccepted, known.type, near.type)
            elseif not (self.checked[item] or self.checked[other]) then
                self.capture:ignore(item, other, NOT_TESTED)
                isMeant = self.found[item] or self.found[other] or areLinked(self.typesAccepted, known.type, near.type)
            else
                -- bump's answers are exact, so an overlap came after the test. Two that move are tested in turn.
                isMeant = near.isBusy or overlap(known.x, known.y, known.w, known.h, near)
            end
            if isMeant then (self.checked[item] and near or known).isInDoubt = true end
        end
    end
end

function Watcher:send(item, known)
    local drawn = strayBox(item, known)
    local state = (known.isBusy and 1 or 0) + (known.isInDoubt and 2 or 0) + (drawn and 4 or 0)
    if not (known.hasChanged or drawn or state ~= known.state) then return end
    local box = { known.x, known.y, known.w, known.h }
    if known.isNew then
        self.capture:update(item, { type = known.type, name = known.name, box = box, body = "static" })
    elseif state == known.state and not drawn then
        return self.capture:update(item, { box = box, jumped = known.jumped or nil })
    end
    known.hasMoved = known.hasMoved or known.isBusy
    known.state = state
    -- bump tests only what moves, so an item that stands still is owed no pairs, like a body that is asleep.
    self.capture:update(item, {
        box = box, jumped = known.jumped or nil, body = known.hasMoved and CLEAR or nil, drawn = drawn or CLEAR,
        asleep = known.hasMoved and not known.isBusy or CLEAR, oneWay = known.isInDoubt or CLEAR,
    })
end

function Watcher:sendCollisions()
    for _, hit in ipairs(self.collisions) do
        local a, b = self.items[hit.item], self.items[hit.other]
        if a and b and a.frame == self.frame and b.frame == self.frame then
            self.capture:pair(hit.item, hit.other)
            -- The two were tested where they met, and may have moved on since.
            self.capture:contact(hit.item, hit.other, {
                normal = hit.normal, sensor = hit.isCrossing or nil,
                held = not overlap(a.x - 1e-6, a.y - 1e-6, a.w + 2e-6, a.h + 2e-6, b) or nil,
            })
        end
    end
end

-- A query is judged only on the items that were where they are now, and that its filter let through.
function Watcher:sendQuery(query)
    local x, y, w, h = query.x, query.y, query.w, query.h
    local keys = { name = query.name, hits = {}, skip = {}, ray = query.ray }
    if not query.ray then keys.box = { x, y, w, h } end
    local function isStale(item) return self.items[item].hasChanged or self.removed[item] end
    for _, item in ipairs(query.hits) do
        if self.items[item] then
            keys.hits[#keys.hits + 1] = item
            if isStale(item) then keys.skip[#keys.skip + 1] = item end
        end
    end
    for _, item in ipairs((self.queryRect(self.world, x - 1, y - 1, w + 2, h + 2))) do
        if isStale(item) or query.refused[item] then keys.skip[#keys.skip + 1] = item end
    end
    for item in pairs(self.removed) do keys.skip[#keys.skip + 1] = self.items[item] and item end
    self.capture:query(keys)
end

function Watcher:describeFrame()
    local capture, rects = self.capture, self.world.rects
    if capture.whole then self.items = {} end
    self.frame = self.frame + 1
    local reach, busy = 0, {}
    for item, rect in pairs(rects) do
        local known = self:place(item, rect)
        if known.isBusy then busy[item] = known end
        if not known.jumped then reach = math.max(reach, math.abs(known.stepX), math.abs(known.stepY)) end
    end
    -- An item that was removed when it was hit stays for this frame, so that the hit can be seen.
    local leaving = {}
    for _, hit in ipairs(self.collisions) do
        for _, item in ipairs({ hit.item, hit.other }) do
            if not rects[item] and self.removed[item] and not leaving[item] then
                leaving[item] = self:place(item, self.removed[item])
                leaving[item].isInDoubt = true
            end
        end
    end
    for item, known in pairs(self.items) do
        if known.frame ~= self.frame then
            capture:remove(item)
            self.items[item] = nil
        end
    end
    for a, others in pairs(self.accepted) do
        for b in pairs(self.items[a] and others or {}) do
            if self.items[b] then
                link(self.typesAccepted, self.items[a].type, self.items[b].type)
                self:letTypesMeet(self.items[a].type, self.items[b].type)
            end
        end
    end
    -- The first call that names an item chooses its id, from its type.
    for item, known in pairs(self.items) do
        if known.isNew then capture:update(item, { type = known.type }) end
    end
    self:sendCollisions()
    for item, known in pairs(busy) do self:explainNearPairs(item, known, reach) end
    for item, known in pairs(self.items) do self:send(item, known) end
    for _, query in ipairs(self.queries) do self:sendQuery(query) end
end

function Watcher:hearCollisions(item, collisions)
    self.checked[item] = true
    for _, hit in ipairs(collisions) do
        if hit.type ~= "cross" then self.bent[item] = true end
        if not areLinked(self.reported, item, hit.other) then
            link(self.reported, item, hit.other)
            self.collisions[#self.collisions + 1] = {
                item = item, other = hit.other, normal = { -hit.normal.x, -hit.normal.y },
                isCrossing = hit.type == "cross",
            }
        end
    end
end

-- Each of these stands in for one of the world's methods, which it is given, while frames are being recorded.
local hooks = {}

function hooks.check(self, method, item, goalX, goalY, filter)
    local x, y, collisions, count = method(self.world, item, goalX, goalY, function(mover, other)
        local response = "slide"
        if filter then response = filter(mover, other) end
        link(response and self.accepted or self.refused, item, other)
        return response
    end)
    adapter.guard(self.capture, self.hearCollisions, self, item, collisions)
    return x, y, collisions, count
end

function hooks.remove(self, method, item)
    self.removed[item] = self.world.rects[item]
    return method(self.world, item)
end

local function ask(self, method, query, filter, ...)
    local arguments = { ... }
    query.refused, query.hits = {}, {}
    arguments[select("#", ...) + 1] = filter and function(item)
        local accepts = filter(item)
        query.refused[item] = not accepts
        return accepts
    end
    local answer, count = method(self.world, arguments[1], arguments[2], arguments[3], arguments[4], arguments[5])
    for index, hit in ipairs(answer) do
        query.hits[index] = query.name == "querySegmentWithCoords" and hit.item or hit
        self.found[query.hits[index]] = true
    end
    self.queries[#self.queries + 1] = query
    return answer, count
end

function hooks.queryRect(self, method, x, y, w, h, filter)
    return ask(self, method, { name = "queryRect", x = x, y = y, w = w, h = h }, filter, x, y, w, h)
end

function hooks.queryPoint(self, method, x, y, filter)
    return ask(self, method, { name = "queryPoint", x = x, y = y, w = 0, h = 0 }, filter, x, y)
end

for _, name in ipairs({ "querySegment", "querySegmentWithCoords" }) do
    hooks[name] = function(self, method, x0, y0, x1, y1, filter)
        local query = { name = name, ray = { x0, y0, x1, y1 }, x = math.min(x0, x1), y = math.min(y0, y1) }
        query.w, query.h = math.abs(x1 - x0), math.abs(y1 - y0)
        return ask(self, method, query, filter, x0, y0, x1, y1)
    end
end

-- Puts a function in a table, and returns what takes it out again unless another has since been put over it.
local function replace(owner, name, replacement)
    local own = rawget(owner, name)
    owner[name] = replacement
    return function()
        if owner[name] == replacement then owner[name] = own end
    end
end

-- Records each frame of a world, until the capture is closed.
-- `options` may have `target`, `typeOf(item)`, and any key of a trace's header, such as expect = {{"player", "coin"}}.
local function attach(world, options)
    options = options or {}
    local capture = adapter.open({ engine = "bump.lua", margin = 0.001 }, options)
    local self = setmetatable({
        world = world, capture = capture, typeOf = options.typeOf, queryRect = world.queryRect, frame = 0, items = {},
        typesMet = {}, typesAccepted = {}, interactions = {}, hasNewInteractions = true,
    }, Watcher)
    self:forgetFrame()
    for _, pair in ipairs(capture.expected) do self:letTypesMeet(pair[1], pair[2]) end

    local undo = {}
    for name, hook in pairs(hooks) do
        local method = world[name]
        undo[#undo + 1] = replace(world, name, function(_, ...)
            if capture.recording then return hook(self, method, ...) end
            return method(world, ...)
        end)
    end
    local endFrame, close = capture.endFrame, capture.close
    function capture.endFrame(_, extras)
        adapter.guard(capture, self.describeFrame, self)
        self:forgetFrame()
        if not capture.recording then self.items = {} end
        local keys = { keep = true, interactions = self.hasNewInteractions and self.interactions or nil }
        for key, value in next, type(extras) == "table" and extras or {} do keys[key] = value end
        self.hasNewInteractions = false
        endFrame(capture, keys)
    end
    function capture.close()
        if next(self.checked) or #self.queries > 0 then capture:endFrame() end
        for _, restore in ipairs(undo) do restore() end
        close(capture)
    end
    -- LÖVE's main loop calls this once a frame, whichever library has taken over love.update.
    local timer = rawget(_G, "love") and love.timer
    if timer then
        local step = timer.step
        undo[#undo + 1] = replace(timer, "step", function(...)
            capture:endFrame()
            return step(...)
        end)
    end
    return capture
end

return { attach = attach }
