-- Sends a love.physics world to Broadscope. For LÖVE 11, with broadscope_capture.lua beside it.
--
--     local capture = require("broadscope_love").attach(world)
--
-- Each `world:update` is then a frame. The adapter only reads and relays, so the game plays as it did.

local broadscope = require((...):match("^(.-)[^./]*$") .. "broadscope_capture")
local adapter, CLEAR, format = broadscope.adapter, broadscope.clear, string.format

-- A body that is set to an angle further than this from its own did not turn through the angles between.
local SUDDEN_TURN = 0.2
-- Box2D asks the contact filter again only when two padded boxes meet. Past this many metres, they have surely parted.
local PADDING = 10
local STEPS_BETWEEN_TIDYING = 60

local watchers = {}
local original

local function pointsOf(...)
    local numbers, points = { ... }, {}
    for index = 1, #numbers, 2 do points[#points + 1] = { numbers[index], numbers[index + 1] } end
    return points
end

-- Returns a fixture's shape as a trace holds it. The skin of a polygon, edge or chain is its radius.
local function outlineOf(shape)
    local kind, radius = shape:getType(), shape:getRadius()
    if kind == "circle" then return { circle = radius, centre = { shape:getPoint() } } end
    if kind == "polygon" then return { polygon = pointsOf(shape:getPoints()), radius = radius } end
    if kind == "edge" then return { chain = pointsOf(shape:getPoints()), radius = radius } end
    if kind ~= "chain" then return nil end
    local parts, points = {}, {}
    for index = 1, shape:getVertexCount() do
        points[#points + 1] = { shape:getPoint(index) }
        if #points == 10000 then
            parts[#parts + 1], points = { chain = points, radius = radius }, { points[#points] }
        end
    end
    if #points > 1 then parts[#parts + 1] = { chain = points, radius = radius } end
    return parts
end

-- Returns the least and greatest x and y of a fixture, as Box2D last had them.
local function boundsOf(fixture)
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for child = 1, fixture:getShape():getChildCount() do
        local x0, y0, x1, y1 = fixture:getBoundingBox(child)
        left, top, right, bottom = math.min(left, x0), math.min(top, y0), math.max(right, x1), math.max(bottom, y1)
    end
    return { left, top, right, bottom }
end

local function areWithin(gap, a, b)
    return a[1] - gap <= b[3] and b[1] - gap <= a[3] and a[2] - gap <= b[4] and b[2] - gap <= a[4]
end

local function isInPlay(fixture) return not fixture:isDestroyed() and fixture:getBody():isActive() end

-- Numbers are printed straight into JSON, which has no decimal comma as some locales do.
local function hasDecimalPoint() return format("%.1f", 0.5) == "0.5" end

local function detailsOf(contact)
    local through = contact:isEnabled() and "" or ',"sensor":true'
    local x1, y1, x2, y2 = contact:getPositions()
    if not x1 then return through end
    local x, y = contact:getNormal()
    if not x2 then return format(',"normal":[%.3f,%.3f],"points":[[%.6g,%.6g]]%s', x, y, x1, y1, through) end
    return format(',"normal":[%.3f,%.3f],"points":[[%.6g,%.6g],[%.6g,%.6g]]%s', x, y, x1, y1, x2, y2, through)
end

local Watcher = {}
Watcher.__index = Watcher

function Watcher:forgetWorld()
    self.bodies, self.fixtures, self.lines = {}, {}, {}
end

function Watcher:describe(fixture, known, body, data)
    local kind, name = adapter.typeAndNameIn(data)
    local bodyKind, bodyName = adapter.typeAndNameIn(body.data)
    kind = adapter.chosenType(self.capture, self.typeOf, fixture) or kind or bodyKind or body.kind
    local keys = {
        name = name or bodyName or CLEAR, body = body.kind, partOf = body.name, sensor = known.sensor or CLEAR,
        category = known.category, mask = known.mask, group = known.group ~= 0 and known.group or CLEAR,
        off = not body.active and "its body is not active" or CLEAR, partial = known.isSmoothed or nil,
    }
    self.capture:shape(known.id, kind, known.outline, body.x, body.y, keys)
end

function Watcher:meet(fixture, body)
    local shape = fixture:getShape()
    local outline = outlineOf(shape)
    if not outline then
        return adapter.warn(self.capture, "shape", "a fixture is left out: its shape is a " .. shape:getType())
    end
    if not self.ids[fixture] then self.idCount, self.ids[fixture] = self.idCount + 1, self.idCount + 1 end
    local known = { id = self.ids[fixture], outline = outline, body = body, circle = outline.circle and shape }
    local left, top, right, bottom = shape:computeAABB(0, 0, 0, 1)
    body.halfThickness = math.min(body.halfThickness, (right - left) / 2, (bottom - top) / 2)
    body.name = body.name or "body-" .. known.id
    if shape:getType() == "edge" or shape:getType() == "chain" then self.lines[fixture] = known end
    -- An edge that knows its neighbours leaves some contacts to them.
    known.isSmoothed = shape:getType() == "edge" and (shape:getNextVertex() or shape:getPreviousVertex()) ~= nil
    self.fixtures[fixture] = known
    return known
end

function Watcher:readBody(body, objects)
    local known = self.bodies[body] or { halfThickness = math.huge }
    local kind, active, data = body:getType(), body:isActive(), body:getUserData()
    local isChanged = kind ~= known.kind or active ~= known.active or not rawequal(data, known.data)
    local asleep = kind ~= "static" and not body:isAwake()
    local x, y = body:getPosition()
    local angle = body:getAngle()
    local speedX, speedY = body:getLinearVelocityFromLocalPoint(0, 0)
    local hasMoved = x ~= known.x or y ~= known.y or angle ~= known.angle or speedX ~= known.speedX
        or speedY ~= known.speedY
    local isUnusual = known.jumped or asleep ~= known.asleep
    self.bodies[body], known.step, known.kind, known.active, known.data = known, self.step, kind, active, data
    known.x, known.y, known.angle, known.speedX, known.speedY, known.asleep = x, y, angle, speedX, speedY, asleep

    for _, fixture in ipairs(body:getFixtures()) do
        local part = self.fixtures[fixture] or self:meet(fixture, known)
        if part then
            local category, mask, group = fixture:getFilterData()
            local sensor, ownData = fixture:isSensor(), fixture:getUserData()
            local isNews = isChanged or category ~= part.category or mask ~= part.mask or group ~= part.group
                or sensor ~= part.sensor or not rawequal(ownData, part.data)
            part.step = self.step
            -- A circle is the only shape that a game can change in place.
            if part.circle and part.circle:getRadius() ~= part.outline.circle then
                part.outline, isNews = outlineOf(part.circle), true
            end
            if isNews then
                part.category, part.mask, part.group, part.sensor, part.data = category, mask, group, sensor, ownData
                self:describe(fixture, part, known, ownData)
            end
            if isNews or isUnusual then
                self.capture:update(part.id, {
                    at = { x, y }, radians = angle, velocity = { speedX, speedY }, asleep = asleep or CLEAR,
                    jumped = known.jumped or nil,
                })
            elseif hasMoved then
                objects[#objects + 1] = format('{"id":%d,"at":[%.8g,%.8g],"radians":%.9g,"velocity":[%.5g,%.5g]}',
                    part.id, x, y, angle, speedX, speedY)
            end
        end
    end
    known.jumped = false
end

function Watcher:readContacts()
    local fixtures, listed = self.fixtures, {}
    local pairList, contacts = adapter.list(self.capture, "pairs"), adapter.list(self.capture, "contacts")
    local function add(touch, a, b, details)
        touch.pair = touch.pair or format("[%d,%d]", a.id, b.id)
        local pair = touch.pair
        if not listed[pair] then pairList[#pairList + 1], listed[pair] = pair, true end
        -- Box2D does not test a pair in which nothing is awake.
        if (a.body.asleep or a.body.kind == "static") and (b.body.asleep or b.body.kind == "static") then
            details = details .. ',"held":true'
        end
        if details ~= "" then contacts[#contacts + 1] = '{"pair":' .. pair .. details .. "}" end
    end
    -- A viewer that has just joined is told that each pair begins now.
    local isRestart = self.capture.whole
    for contact, touch in pairs(self.touching) do
        local a, b = fixtures[touch.a], fixtures[touch.b]
        if a and b then
            add(touch, a, b, detailsOf(contact))
            if isRestart then self.capture:beginEvent(a.id, b.id) end
        end
    end
    for _, event in ipairs(self.events) do
        local touch = event.touch
        local a, b = fixtures[touch.a], fixtures[touch.b]
        -- A fast body may touch and leave within one step.
        local isBrief = touch.hasEnded and touch.step == self.step
        if a and b and (isBrief or not isRestart) then
            self.capture[event.isBegin and "beginEvent" or "endEvent"](self.capture, a.id, b.id)
            if event.isBegin and isBrief then add(touch, a, b, touch.details) end
        end
    end
end

function Watcher:readIgnored()
    local capture = self.capture
    for _, joint in ipairs(self.world:getJoints()) do
        local first, second = joint:getBodies()
        first, second = self.bodies[first], self.bodies[second]
        if first and second and first.name and second.name and not joint:getCollideConnected() then
            capture:ignore(first.name, second.name, "their joint has collideConnected off")
        end
    end
    for a, others in pairs(self.refused) do
        for b in pairs(others) do
            if self.fixtures[a] and self.fixtures[b] then
                capture:ignore(self.fixtures[a].id, self.fixtures[b].id, "the world's contact filter refused them")
            end
        end
    end
    local bounds = setmetatable({}, { __index = function(cache, fixture)
        cache[fixture] = boundsOf(fixture)
        return cache[fixture]
    end })
    for a, one in pairs(self.lines) do
        for b, other in pairs(one.body.kind == "dynamic" and one.body.active and self.lines or {}) do
            if one.body ~= other.body and other.body.active and areWithin(self.meter, bounds[a], bounds[b]) then
                capture:ignore(one.id, other.id, "Box2D has no test between two edges or chains")
            end
        end
    end
end

function Watcher:sample()
    local capture = self.capture
    if capture.whole then self:forgetWorld() end
    local objects = adapter.list(capture, "objects")
    for _, body in ipairs(self.world:getBodies()) do self:readBody(body, objects) end
    self:readContacts()
    for fixture, known in pairs(self.fixtures) do
        if known.step ~= self.step then
            capture:remove(known.id)
            self.fixtures[fixture], self.lines[fixture] = nil, nil
        end
    end
    for body, known in pairs(self.bodies) do
        if known.step ~= self.step then self.bodies[body] = nil end
    end
    self:readIgnored()
end

-- Finds what the game has moved since the last step, and sends the queries that it has made since then.
function Watcher:lookBack()
    for body, known in pairs(self.bodies) do
        if not body:isDestroyed() then
            local x, y = body:getPosition()
            local turn = math.abs((body:getAngle() - known.angle + math.pi) % (2 * math.pi) - math.pi)
            local distance = math.sqrt((x - known.x) ^ 2 + (y - known.y) ^ 2)
            known.jumped = distance > known.halfThickness or turn > SUDDEN_TURN
            known.isStale = distance > 0 or turn > 1e-9 or #self.queries > 0 and body:isActive() ~= known.active
        end
    end
    if #self.queries == 0 then return end
    local stale = {}
    for fixture, known in pairs(self.fixtures) do
        if known.body.isStale or fixture:isDestroyed() then stale[#stale + 1] = known.id end
    end
    for _, query in ipairs(self.queries) do
        for _, id in ipairs(query.skip and stale or {}) do query.skip[#query.skip + 1] = id end
        self.capture:query(query)
    end
end

function Watcher:forgetDistantRefusals()
    for a, others in pairs(self.refused) do
        local bounds = isInPlay(a) and boundsOf(a)
        for b in pairs(others) do
            others[b] = bounds and isInPlay(b) and areWithin(PADDING * self.meter, bounds, boundsOf(b)) or nil
        end
        if not next(others) then self.refused[a] = nil end
    end
end

-- A frame stays open until the next step, to take the game's queries.
function Watcher:sendSample()
    if not self.dt then return end
    self.capture:endFrame({ keep = true, dt = self.dt })
    self.dt, self.queries = nil, {}
end

function Watcher:beforeStep()
    adapter.guard(self.capture, self.lookBack, self)
    self:sendSample()
end

function Watcher:afterStep(dt)
    self.step, self.dt = self.step + 1, dt
    if self.world:isDestroyed() then return self.capture:close() end
    local locale = self.capture.recording and not hasDecimalPoint() and os.setlocale(nil, "numeric")
    if locale then os.setlocale("C", "numeric") end
    adapter.guard(self.capture, self.sample, self)
    if locale then os.setlocale(locale, "numeric") end
    if #self.events > 0 then self.events = {} end
    if self.step % STEPS_BETWEEN_TIDYING == 0 and not pcall(self.forgetDistantRefusals, self) then self.refused = {} end
end

-- Adds a ray. The callback's answers tell what the game was looking for: 1 goes on to all the hits, the fraction
-- narrows the search to the nearest, -1 passes over a fixture, and 0 stops at any.
function Watcher:addRay(ray, found)
    local query, nearest, isKnown = { name = "rayCast", ray = ray, hits = {}, skip = {} }, nil, true
    for _, hit in ipairs(found) do
        local known = self.fixtures[hit.fixture]
        local narrows = hit.answer == hit.fraction and hit.answer > 0 and hit.answer < 1
        query.hits[#query.hits + 1] = known and known.id
        if narrows then nearest = known or {} else query.skip[#query.skip + 1] = known and known.id end
        isKnown = isKnown and (narrows or hit.answer == 1 or hit.answer == -1)
    end
    if not isKnown or nearest and not nearest.id then
        query.hits, query.skip = nil, nil
    elseif nearest then
        query.hits, query.hit = nil, nearest.id
    else
        query.skip = {}
    end
    self.queries[#self.queries + 1] = query
end

-- Adds a box. Box2D compares padded bounding boxes, so a hit need not touch.
function Watcher:addBox(box, found, isComplete)
    local query = { name = "queryBoundingBox", box = box }
    if isComplete then query.hits, query.skip = {}, {} end
    for _, fixture in ipairs(isComplete and found or {}) do
        local id = self.fixtures[fixture] and self.fixtures[fixture].id
        query.hits[#query.hits + 1], query.skip[#query.skip + 1] = id, id
    end
    self.queries[#self.queries + 1] = query
end

-- Gives the world callbacks that listen, and then call the game's own.
function Watcher:relayCallbacks(onBegin, onEnd, preSolve, postSolve)
    local function begin(a, b, contact)
        local touch = { a = a, b = b, details = "", step = self.step + 1 }
        self.touching[contact] = touch
        if self.capture.recording then
            touch.details = hasDecimalPoint() and detailsOf(contact) or ""
            self.events[#self.events + 1] = { touch = touch, isBegin = true }
        end
        if onBegin then onBegin(a, b, contact) end
    end
    local function finish(a, b, contact)
        local touch = self.touching[contact]
        self.touching[contact] = nil
        if touch and self.capture.recording then
            touch.hasEnded = true
            self.events[#self.events + 1] = { touch = touch }
        end
        if onEnd then onEnd(a, b, contact) end
    end
    original.setCallbacks(self.world, begin, finish, preSolve, postSolve)
    self.callbacks = { onBegin, onEnd, preSolve, postSolve }
end

function Watcher:relayFilter(filter)
    self.filter = filter
    original.setContactFilter(self.world, filter and function(a, b)
        local accepts = filter(a, b)
        local refused = self.refused
        if refused[b] then refused[b][a] = nil end
        if not accepts and not refused[a] then refused[a] = {} end
        if refused[a] then refused[a][b] = not accepts or nil end
        return accepts
    end)
end

function Watcher:detach()
    if watchers[self.world] ~= self then return end
    watchers[self.world] = nil
    adapter.guard(self.capture, function() if not self.world:isDestroyed() then self:lookBack() end end)
    self:sendSample()
    self:forgetWorld()
    pcall(function()
        original.setCallbacks(self.world, unpack(self.callbacks, 1, 4))
        original.setContactFilter(self.world, self.filter)
    end)
end

local function isCallback(value) return value == nil or type(value) == "function" end

-- Each of these stands in for the method of a world that is being watched.
local hooks = {}

function hooks.update(watcher, dt, ...)
    watcher:beforeStep()
    original.update(watcher.world, dt, ...)
    watcher:afterStep(dt)
end

function hooks.setCallbacks(watcher, ...)
    for index = 1, 4 do
        if not isCallback((select(index, ...))) then return original.setCallbacks(watcher.world, ...) end
    end
    watcher:relayCallbacks(...)
end

function hooks.getCallbacks(watcher) return unpack(watcher.callbacks, 1, 4) end

function hooks.setContactFilter(watcher, filter)
    if not isCallback(filter) then return original.setContactFilter(watcher.world, filter) end
    watcher:relayFilter(filter)
end

function hooks.getContactFilter(watcher) return watcher.filter end

function hooks.rayCast(watcher, x0, y0, x1, y1, callback)
    if not (watcher.capture.recording and watcher.dt and type(callback) == "function") then
        return original.rayCast(watcher.world, x0, y0, x1, y1, callback)
    end
    local found = {}
    original.rayCast(watcher.world, x0, y0, x1, y1, function(fixture, x, y, normalX, normalY, fraction)
        local answer = callback(fixture, x, y, normalX, normalY, fraction)
        found[#found + 1] = { fixture = fixture, fraction = fraction, answer = answer }
        return answer
    end)
    adapter.guard(watcher.capture, watcher.addRay, watcher, { x0, y0, x1, y1 }, found)
end

function hooks.queryBoundingBox(watcher, left, top, right, bottom, callback)
    if not (watcher.capture.recording and watcher.dt and type(callback) == "function") then
        return original.queryBoundingBox(watcher.world, left, top, right, bottom, callback)
    end
    local found, isComplete = {}, true
    original.queryBoundingBox(watcher.world, left, top, right, bottom, function(fixture)
        found[#found + 1] = fixture
        isComplete = callback(fixture)
        return isComplete
    end)
    local box = { left, top, right - left, bottom - top }
    adapter.guard(watcher.capture, watcher.addBox, watcher, box, found, isComplete)
end

function hooks.destroy(watcher)
    if not watcher.world:isLocked() then watcher.capture:close() end
    return original.destroy(watcher.world)
end

-- A world is userdata, so the hooks go into the methods that all worlds share.
local function installHooks(methods)
    original = {}
    for name, hook in pairs(hooks) do
        local method = methods[name]
        original[name] = method
        methods[name] = function(world, ...)
            local watcher = watchers[world]
            if watcher then return hook(watcher, ...) end
            return method(world, ...)
        end
    end
end

-- Records each step of a world, until the capture is closed or the game ends. Call it before the first step.
-- `options` may have `target`, `typeOf(fixture)`, and any key of a trace's header, such as `expect`.
local function attach(world, options)
    options = options or {}
    local meter = love.physics.getMeter()
    local capture = adapter.open({
        engine = format("LÖVE %d.%d", love.getVersion()), margin = 0.01 * meter, lag = 1, masks = "both",
        never = { { "static", "static" }, { "static", "kinematic" }, { "kinematic", "kinematic" } },
        events = { "begin", "end" },
    }, options)
    if watchers[world] then watchers[world].capture:close() end
    if not original then installHooks(getmetatable(world)) end
    local self = setmetatable({
        world = world, capture = capture, typeOf = options.typeOf, meter = meter, step = 0, touching = {}, events = {},
        queries = {}, refused = {}, ids = setmetatable({}, { __mode = "k" }), idCount = 0,
    }, Watcher)
    self:forgetWorld()
    for _, contact in ipairs(world:getContacts()) do
        local a, b = contact:getFixtures()
        self.touching[contact] = contact:isTouching() and { a = a, b = b } or nil
    end
    self:relayCallbacks(world:getCallbacks())
    self:relayFilter(world:getContactFilter())
    watchers[world] = self

    local close = capture.close
    function capture.close()
        self:detach()
        close(capture)
    end
    -- This is collected as the game ends, when the world may have gone already. It sends the frame that is still open.
    self.atExit = newproxy(true)
    getmetatable(self.atExit).__gc = function()
        if watchers[world] ~= self then return end
        self:sendSample()
        close(capture)
    end
    return capture
end

return { attach = attach }
