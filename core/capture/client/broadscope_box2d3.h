/* Sends a Box2D 3.1 world to Broadscope. C or C++, with broadscope_capture.h beside it.
 *
 *     bsc_capture* capture = bsc_open_box2d3(NULL);
 *     b2World_Step(world, 1.0f / 60, 4);
 *     bsc_box2d3(capture, world);      straight after each step, before the game makes or moves any body
 *     bsc_close(capture);
 *
 * Each shape, or each whole chain, is an object. Its type is its body's name, or else the kind of body.
 */
#ifndef BROADSCOPE_BOX2D3_H
#define BROADSCOPE_BOX2D3_H

#include "broadscope_capture.h"

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion): this is C. */

#ifdef BROADSCOPE_CAPTURE_OFF

#define bsc_open_box2d3 bsc_open
#define bsc_box2d3 BSC_NOTHING_
#define bsc_box2d3_filter BSC_NOTHING_
#define bsc_box2d3_id BSC_NO_ID_

#else

#include <box2d/box2d.h>

#include <math.h>

/* bsc_open_box2d3(target, pixels_per_unit, y_up) opens a capture. `target` is as for `bsc_open`. The other two may be
 * left out: a metre is then 32 pixels, and y points up. */
#define bsc_open_box2d3(...) bsc_b3_open_(__VA_ARGS__, -1, -1)
/* bsc_box2d3(capture, world, dt) sends the world, and ends the frame. Box2D hides the step's length, so if `dt` is left
 * out it is worked out from how the bodies move. */
#define bsc_box2d3(...) bsc_b3_step_(__VA_ARGS__, 0)
/* Tells the capture of the function given to b2World_SetCustomFilterCallback, which Box2D hides. It is asked about
 * shapes that are near each other. Without this, the pairs that it refuses are reported as missed. */
static inline void bsc_box2d3_filter(bsc_capture* c, b2CustomFilterFcn* filter, void* context);
/* Returns a shape's id in the trace, for calls such as `bsc_add_query` and `bsc_pool_fire`. */
static inline uint64_t bsc_box2d3_id(bsc_capture* c, b2ShapeId shape);

/* ---------------------------------------------------------------------------------------------------------------------
 * The rest of this file is the implementation.
 */

#if (defined(__GNUC__) || defined(__clang__)) && defined(__cplusplus)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

typedef struct bsc_b3_body_ {
    b2BodyId handle;
    uint64_t id, seen;
    bsc_body kind;
    int enabled, awake, jumped, moved_by_hand;
    bsc_motion_ motion, before;
    b2Transform now, tested; /* `tested` is where the step found it, as far as is known. */
    int has_before;
} bsc_b3_body_;

typedef struct bsc_b3_shape_ {
    b2ShapeId handle;
    uint64_t id, seen;
    int32_t body; /* Bodies and shapes are named by their `index1`. */
    int32_t head; /* The shape that stands for it: itself, or the first segment of its chain. */
    b2ShapeType type;
    int is_sensor, has_sensor_events;
    int unsure;            /* On this frame, its pairs may be reported or not. */
    int32_t chain_touched; /* The head of a chain that it touches on this frame. */
    b2AABB bounds, swept;
    uint64_t bounds_seen;
} bsc_b3_shape_;

typedef struct bsc_b3_ {
    bsc_adapter_ adapter;
    bsc_capture* capture;
    b2WorldId world;
    uint64_t last_id, stamp;
    double metre, dt, last_guess;
    b2CustomFilterFcn* filter;
    void* filter_context;
    bsc_bytes_ bodies, shapes;           /* Arrays of records, by `index1`. */
    bsc_bytes_ live_bodies, live_shapes; /* Arrays of `index1`. */
    bsc_bytes_ handles, points;          /* Room for the answers of Box2D's getters, and for a shape's points. */
    uint16_t search_offset;
    int32_t asker; /* The shape whose neighbours a query is finding. */
    int has_unknown_shape;
} bsc_b3_;

static inline bsc_point bsc_b3_point_(b2Vec2 vector)
{
    const bsc_point point = {(double)vector.x, (double)vector.y};
    return point;
}

static inline bsc_engine bsc_b3_engine_(char* name, size_t size)
{
    const b2Version version = b2GetVersion();
    const unsigned never = BSC_NEVER(BSC_STATIC, BSC_STATIC) | BSC_NEVER(BSC_STATIC, BSC_KINEMATIC) |
                           BSC_NEVER(BSC_KINEMATIC, BSC_KINEMATIC);
    /* Shapes touch when they are within the speculative distance, which is 2 cm. */
    const bsc_engine engine = {name, 0.025 * (double)b2GetLengthUnitsPerMeter(), 1, never, 0, 0, 0, NULL, NULL};
    snprintf(name, size, "Box2D %d.%d.%d", version.major, version.minor, version.revision);
    return engine;
}

static inline void bsc_b3_release_(bsc_adapter_* adapter)
{
    bsc_b3_* s = (bsc_b3_*)adapter;
    bsc_bytes_* arrays[] = {&s->bodies, &s->shapes, &s->live_bodies, &s->live_shapes, &s->handles, &s->points};
    for (int i = 0; i < 6; ++i) free(arrays[i]->data);
    free(s);
}

/* Returns the capture's adapter, making it if need be. Returns null if it has none and can have none. */
static inline bsc_b3_* bsc_b3_of_(bsc_capture* c, int has_header)
{
    if (!c) return NULL;
    if (c->adapter) return c->adapter->kind == BSC_FOR_BOX2D3_ ? (bsc_b3_*)c->adapter : NULL;
    char name[48];
    const bsc_engine engine = bsc_b3_engine_(name, sizeof name);
    bsc_b3_* s = (bsc_b3_*)calloc(1, sizeof(bsc_b3_));
    if (!s) return NULL;
    if (!has_header) bsc_adapt_(c, &engine);
    s->adapter.kind = BSC_FOR_BOX2D3_;
    s->adapter.release = bsc_b3_release_;
    s->capture = c;
    s->metre = (double)b2GetLengthUnitsPerMeter();
    s->dt = 1.0 / 60;
    c->adapter = &s->adapter;
    return s;
}

/* Makes an array at least `size` bytes long, filling it with zeros. If it cannot, it drops the frame and returns 0. */
static inline int bsc_b3_extend_(bsc_b3_* s, bsc_bytes_* array, size_t size)
{
    if (size <= array->size && array->data) return 1;
    unsigned char* at = bsc_room_(array, size - array->size, BSC_LARGEST_LINE_);
    if (at) memset(at, 0, size - array->size);
    if (at) array->size = size;
    if (!at) bsc_drop_frame_(s->capture);
    return at != NULL;
}

static inline size_t bsc_b3_count_(const bsc_bytes_* live)
{
    return live->size / sizeof(int32_t);
}

static inline bsc_b3_body_* bsc_b3_body_at_(const bsc_b3_* s, int32_t index)
{
    return (bsc_b3_body_*)s->bodies.data + index;
}

static inline bsc_b3_shape_* bsc_b3_shape_at_(const bsc_b3_* s, int32_t index)
{
    return (bsc_b3_shape_*)s->shapes.data + index;
}

static inline bsc_b3_body_* bsc_b3_live_body_(const bsc_b3_* s, size_t place)
{
    return bsc_b3_body_at_(s, ((const int32_t*)s->live_bodies.data)[place]);
}

static inline bsc_b3_shape_* bsc_b3_live_shape_(const bsc_b3_* s, size_t place)
{
    return bsc_b3_shape_at_(s, ((const int32_t*)s->live_shapes.data)[place]);
}

/* Returns a shape's record, or null if the shape is not on this frame. */
static inline bsc_b3_shape_* bsc_b3_known_(const bsc_b3_* s, b2ShapeId handle)
{
    if ((size_t)handle.index1 * sizeof(bsc_b3_shape_) >= s->shapes.size) return NULL;
    bsc_b3_shape_* shape = bsc_b3_shape_at_(s, handle.index1);
    return shape->seen == s->stamp && shape->handle.generation == handle.generation ? shape : NULL;
}

static inline uint64_t bsc_b3_object_of_(const bsc_b3_* s, const bsc_b3_shape_* shape)
{
    return bsc_b3_shape_at_(s, shape->head)->id;
}

/* ---- Finding the bodies. Box2D has no list of them, and its queries leave out the disabled ones. ---- */

static inline void bsc_b3_meet_(bsc_b3_* s, b2BodyId handle)
{
    if (!bsc_b3_extend_(s, &s->bodies, ((size_t)handle.index1 + 1) * sizeof(bsc_b3_body_))) return;
    bsc_b3_body_* body = bsc_b3_body_at_(s, handle.index1);
    if (body->seen == s->stamp) return;
    if (!B2_ID_EQUALS(body->handle, handle)) {
        memset(body, 0, sizeof *body);
        body->handle = handle;
        body->id = ++s->last_id;
    }
    body->has_before = body->seen > 0 && body->seen + 1 == s->stamp;
    body->seen = s->stamp;
    if (!bsc_append_(&s->live_bodies, &handle.index1, sizeof handle.index1)) bsc_drop_frame_(s->capture);
}

/* Tries the ids below `end` whose generation is `offset` past the last that was seen there. */
static inline void bsc_b3_probe_(bsc_b3_* s, size_t end, unsigned offset)
{
    for (size_t index = 1; index < end; ++index) {
        b2BodyId handle = {(int32_t)index, (uint16_t)(s->world.index1 - 1), (uint16_t)offset};
        if (index * sizeof(bsc_b3_body_) < s->bodies.size) {
            const bsc_b3_body_* body = bsc_b3_body_at_(s, handle.index1);
            if (body->seen == s->stamp) continue;
            handle.generation = (uint16_t)(body->handle.generation + offset);
        }
        if (b2Body_IsValid(handle)) bsc_b3_meet_(s, handle);
    }
}

static inline bool bsc_b3_meet_owner_(b2ShapeId shape, void* state)
{
    bsc_b3_meet_((bsc_b3_*)state, b2Shape_GetBody(shape));
    return true;
}

static inline void bsc_b3_query_(bsc_b3_* s, b2AABB area, b2OverlapResultFcn* found)
{
    b2QueryFilter all = b2DefaultQueryFilter();
    all.categoryBits = all.maskBits = UINT64_MAX;
    if (b2IsValidAABB(area)) b2World_OverlapAABB(s->world, area, all, found, s);
}

static inline void bsc_b3_find_bodies_(bsc_b3_* s)
{
    const b2AABB everywhere = {{-1e30F, -1e30F}, {1e30F, 1e30F}};
    const size_t count = (size_t)b2World_GetCounters(s->world).bodyCount;
    const size_t known = s->bodies.size / sizeof(bsc_b3_body_);
    const size_t end = 2 * (known > count ? known : count) + 64;
    s->live_bodies.size = 0;
    bsc_b3_probe_(s, known, 0);
    for (unsigned offset = 1; offset <= 4 && bsc_b3_count_(&s->live_bodies) < count; ++offset)
        bsc_b3_probe_(s, end, offset);
    if (bsc_b3_count_(&s->live_bodies) < count) bsc_b3_query_(s, everywhere, bsc_b3_meet_owner_);
    /* Any that remain take no part in the step, so the search for them is spread over the coming frames. */
    for (size_t tried = 0; tried < 20000 && bsc_b3_count_(&s->live_bodies) < count; tried += end)
        bsc_b3_probe_(s, end, ++s->search_offset);
    if (bsc_b3_count_(&s->live_bodies) >= count) s->search_offset = 0;
}

/* ---- Reading the bodies and shapes ---- */

static inline void bsc_b3_read_body_(bsc_b3_body_* body)
{
    const b2BodyType type = b2Body_GetType(body->handle);
    const b2Rot turned = body->now.q;
    const int was_enabled = body->enabled;
    body->before = body->motion;
    body->tested = body->now;
    body->now = b2Body_GetTransform(body->handle);
    body->kind = type == b2_staticBody ? BSC_STATIC : BSC_KINEMATIC;
    if (type == b2_dynamicBody) body->kind = BSC_DYNAMIC;
    body->awake = type != b2_staticBody && b2Body_IsAwake(body->handle);
    body->enabled = body->awake || b2Body_IsEnabled(body->handle);
    body->jumped = body->enabled != was_enabled; /* This is settled when the step's length is known. */
    body->motion.at = bsc_b3_point_(body->now.p);
    /* b2Rot_GetAngle is too rough for a long shape. */
    if (turned.c != body->now.q.c || turned.s != body->now.q.s)
        body->motion.radians = (double)atan2f(body->now.q.s, body->now.q.c);
    body->motion.velocity =
        bsc_b3_point_(body->awake ? b2Body_GetWorldPointVelocity(body->handle, body->now.p) : b2Vec2_zero);
    body->motion.spin = body->awake ? (double)b2Body_GetAngularVelocity(body->handle) : 0;
}

/* Works the step's length out from the body whose velocity is steadiest. A teleport could mislead it, so it believes
 * only what two frames in a row agree on. */
static inline void bsc_b3_guess_dt_(bsc_b3_* s)
{
    double least_change = 0.01;
    double guess = 0;
    for (size_t i = 0; i < bsc_b3_count_(&s->live_bodies); ++i) {
        const bsc_b3_body_* body = bsc_b3_live_body_(s, i);
        const bsc_point was = body->before.velocity;
        const bsc_point now = body->motion.velocity;
        const bsc_point mean = {(was.x + now.x) / 2, (was.y + now.y) / 2};
        const double speed = mean.x * mean.x + mean.y * mean.y;
        const double change = (now.x - was.x) * (now.x - was.x) + (now.y - was.y) * (now.y - was.y);
        if (!body->has_before || !(speed > s->metre * s->metre / 4 && change < least_change * speed)) continue;
        least_change = change / speed;
        guess = ((body->motion.at.x - body->before.at.x) * mean.x + (body->motion.at.y - body->before.at.y) * mean.y) /
                speed;
    }
    if (guess > 1e-4 && guess < 1 && fabs(guess - s->last_guess) < guess / 50 && fabs(guess - s->dt) > guess / 25) {
        const double rate = floor(1 / guess + 0.5);
        s->dt = 1 / rate;
    }
    s->last_guess = guess;
}

/* Decides whether a body has been teleported since the last frame. A body that the game places a little further on
 * every frame has not. */
static inline void bsc_b3_judge_move_(const bsc_b3_* s, bsc_b3_body_* body)
{
    /* The solver pushes nothing apart faster than 3 m/s, unless the game says so. */
    const double push = body->jumped || body->kind != BSC_DYNAMIC ? 0.005 : 6 * s->dt;
    const int was_moved_by_hand = body->moved_by_hand && !body->jumped;
    body->moved_by_hand = body->has_before && bsc_strays_(&body->before, &body->motion, s->dt, 1, push * s->metre);
    body->jumped = body->moved_by_hand &&
                   (!was_moved_by_hand || bsc_strays_(&body->before, &body->motion, s->dt, 1, 0.4 * s->metre));
    if (body->jumped || !body->has_before) body->tested = body->now;
}

/* Returns a shape's record, making it if the shape is new. Returns null if there is no memory. */
static inline bsc_b3_shape_* bsc_b3_record_of_(bsc_b3_* s, b2ShapeId handle)
{
    if (!bsc_b3_extend_(s, &s->shapes, ((size_t)handle.index1 + 1) * sizeof(bsc_b3_shape_))) return NULL;
    bsc_b3_shape_* shape = bsc_b3_shape_at_(s, handle.index1);
    if (B2_ID_EQUALS(shape->handle, handle)) return shape;
    memset(shape, 0, sizeof *shape);
    shape->handle = handle;
    shape->id = ++s->last_id;
    shape->head = handle.index1;
    shape->is_sensor = b2Shape_IsSensor(handle);
    b2ShapeId first = handle;
    if (b2Shape_GetType(handle) == b2_chainSegmentShape && b2Chain_IsValid(b2Shape_GetParentChain(handle)))
        b2Chain_GetSegments(b2Shape_GetParentChain(handle), &first, 1);
    shape->head = first.index1;
    if (first.index1 != handle.index1 && !bsc_b3_record_of_(s, first)) return NULL;
    return bsc_b3_shape_at_(s, handle.index1);
}

static inline void bsc_b3_read_shapes_(bsc_b3_* s, const bsc_b3_body_* body)
{
    const int capacity = b2Body_GetShapeCount(body->handle);
    if (!bsc_b3_extend_(s, &s->handles, (size_t)capacity * sizeof(b2ShapeId))) return;
    b2ShapeId* handles = (b2ShapeId*)s->handles.data;
    const int count = b2Body_GetShapes(body->handle, handles, capacity);
    for (int i = 0; i < count; ++i) {
        bsc_b3_shape_* shape = bsc_b3_record_of_(s, handles[i]);
        if (!shape) return;
        shape->seen = s->stamp;
        shape->body = body->handle.index1;
        shape->type = b2Shape_GetType(handles[i]);
        shape->has_sensor_events = b2Shape_AreSensorEventsEnabled(handles[i]);
        shape->unsure = shape->chain_touched = 0;
        if (!bsc_append_(&s->live_shapes, &handles[i].index1, sizeof(int32_t))) bsc_drop_frame_(s->capture);
    }
}

/* ---- Pairs ---- */

static inline void bsc_b3_send_contact_(bsc_b3_* s, const b2ContactData* data, const bsc_b3_body_* from)
{
    bsc_b3_shape_* a = bsc_b3_known_(s, data->shapeIdA);
    bsc_b3_shape_* b = bsc_b3_known_(s, data->shapeIdB);
    if (!a || !b) return;
    /* A contact between two dynamic bodies is on the lists of both. */
    const bsc_b3_body_* first = bsc_b3_body_at_(s, a->body);
    if (first != from && first->kind == BSC_DYNAMIC) return;
    bsc_point points[2];
    bsc_contact contact;
    memset(&contact, 0, sizeof contact);
    contact.id = bsc_b3_object_of_(s, a);
    contact.other_id = bsc_b3_object_of_(s, b);
    contact.normal = bsc_b3_point_(data->manifold.normal);
    contact.points = points;
    for (int i = 0; i < data->manifold.pointCount && i < 2; ++i) {
        const b2ManifoldPoint* point = &data->manifold.points[i];
        points[contact.point_count++] = bsc_b3_point_(point->point);
        contact.depth = bsc_larger_(contact.depth, -(double)point->separation);
        contact.impulse += (double)point->totalNormalImpulse;
    }
    contact.held = !first->awake && !bsc_b3_body_at_(s, b->body)->awake;
    bsc_touch_(s->capture, &contact);
    if (a->type == b2_chainSegmentShape) b->chain_touched = a->head;
}

static inline void bsc_b3_send_contacts_(bsc_b3_* s, const bsc_b3_body_* body)
{
    const int capacity = b2Body_GetContactCapacity(body->handle);
    if (capacity == 0 || !bsc_b3_extend_(s, &s->handles, (size_t)capacity * sizeof(b2ContactData))) return;
    b2ContactData* contacts = (b2ContactData*)s->handles.data;
    const int count = b2Body_GetContactData(body->handle, contacts, capacity);
    for (int i = 0; i < count; ++i) bsc_b3_send_contact_(s, &contacts[i], body);
}

static inline void bsc_b3_send_joints_(bsc_b3_* s, const bsc_b3_body_* body)
{
    const int capacity = b2Body_GetJointCount(body->handle);
    if (capacity == 0 || !bsc_b3_extend_(s, &s->handles, (size_t)capacity * sizeof(b2JointId))) return;
    b2JointId* joints = (b2JointId*)s->handles.data;
    const int count = b2Body_GetJoints(body->handle, joints, capacity);
    for (int i = 0; i < count; ++i) {
        /* A joint is on the lists of both its bodies. */
        const int32_t other = b2Joint_GetBodyB(joints[i]).index1;
        if (other == body->handle.index1 || b2Joint_GetCollideConnected(joints[i]) ||
            (size_t)other * sizeof(bsc_b3_body_) >= s->bodies.size || bsc_b3_body_at_(s, other)->seen != s->stamp)
            continue;
        bsc_ignore(s->capture, body->id, bsc_b3_body_at_(s, other)->id,
                   "a joint without collideConnected holds their bodies");
    }
}

static inline void bsc_b3_send_overlaps_(bsc_b3_* s, const bsc_b3_shape_* sensor)
{
    const int capacity = b2Shape_GetSensorCapacity(sensor->handle);
    if (capacity == 0 || !bsc_b3_extend_(s, &s->handles, (size_t)capacity * sizeof(b2ShapeId))) return;
    b2ShapeId* visitors = (b2ShapeId*)s->handles.data;
    const int count = b2Shape_GetSensorOverlaps(sensor->handle, visitors, capacity);
    for (int i = 0; i < count; ++i) {
        const bsc_b3_shape_* visitor = bsc_b3_known_(s, visitors[i]);
        /* Two sensors see each other. */
        if (!visitor || (visitor->is_sensor && visitor->id < sensor->id)) continue;
        const bsc_contact contact = {sensor->id, bsc_b3_object_of_(s, visitor), {0, 0}, NULL, 0, 0, 0, 0, 1, NULL};
        bsc_touch_(s->capture, &contact);
    }
}

/* ---- Pairs that Box2D passes over ---- */

static inline int bsc_b3_is_line_(const bsc_b3_shape_* shape)
{
    return shape->type == b2_segmentShape || shape->type == b2_chainSegmentShape;
}

/* Returns a circle, capsule or polygon as points with a radius, and gives its centroid. */
static inline b2ShapeProxy bsc_b3_proxy_of_(const bsc_b3_shape_* shape, b2Vec2* centroid)
{
    if (shape->type == b2_circleShape) {
        const b2Circle circle = b2Shape_GetCircle(shape->handle);
        *centroid = circle.center;
        return b2MakeProxy(&circle.center, 1, circle.radius);
    }
    if (shape->type == b2_capsuleShape) {
        const b2Capsule capsule = b2Shape_GetCapsule(shape->handle);
        const b2Vec2 ends[2] = {capsule.center1, capsule.center2};
        *centroid = b2Lerp(ends[0], ends[1], 0.5F);
        return b2MakeProxy(ends, 2, capsule.radius);
    }
    const b2Polygon polygon = b2Shape_GetPolygon(shape->handle);
    *centroid = polygon.centroid;
    return b2MakeProxy(polygon.vertices, polygon.count, polygon.radius);
}

/* Says why a chain's segment does not touch a shape that overlaps it or has come through it, if that is so. */
static inline void bsc_b3_excuse_segment_(bsc_b3_* s, const bsc_b3_shape_* line, const bsc_b3_shape_* other)
{
    const bsc_b3_body_* ground = bsc_b3_body_at_(s, line->body);
    const bsc_b3_body_* mover = bsc_b3_body_at_(s, other->body);
    const b2Segment segment = b2Shape_GetChainSegment(line->handle).segment;
    const b2Vec2 ends[2] = {segment.point1, segment.point2};
    b2Vec2 centroid;
    b2DistanceInput input;
    input.proxyA = b2MakeProxy(ends, 2, 0);
    input.proxyB = bsc_b3_proxy_of_(other, &centroid);
    input.transformA = ground->now;
    input.transformB = mover->now;
    input.useRadii = true;
    const b2Vec2 along = b2Sub(ends[1], ends[0]);
    const b2Vec2 from = b2Sub(b2InvTransformPoint(ground->tested, b2TransformPoint(mover->tested, centroid)), ends[0]);
    const b2Vec2 to = b2Sub(b2InvTransformPoint(ground->now, b2TransformPoint(mover->now, centroid)), ends[0]);
    const int was_behind = b2Cross(from, along) < 0;
    const int is_past_an_end = b2Dot(to, along) < 0 || b2Dot(to, along) > b2LengthSquared(along);
    if (!was_behind && !is_past_an_end) return;
    b2SimplexCache cache;
    memset(&cache, 0, sizeof cache);
    const int came_through = was_behind && b2Cross(to, along) >= 0;
    if (!came_through && b2ShapeDistance(&input, &cache, NULL, 0).distance > 0) return;
    if (was_behind) {
        bsc_ignore(s->capture, bsc_b3_object_of_(s, line), other->id, "one is behind the other's one-sided chain");
    } else if (bsc_b3_shape_at_(s, other->chain_touched)->type == b2_chainSegmentShape) {
        /* Its ghost point has given the contact to the next chain. */
        bsc_b3_shape_at_(s, line->head)->unsure = 1;
    }
}

static inline void bsc_b3_excuse_(bsc_b3_* s, const bsc_b3_shape_* a, const bsc_b3_shape_* b)
{
    const char* reason = NULL;
    const int has_dynamic =
        bsc_b3_body_at_(s, a->body)->kind == BSC_DYNAMIC || bsc_b3_body_at_(s, b->body)->kind == BSC_DYNAMIC;
    if (a->body == b->body || !(a->is_sensor || b->is_sensor || has_dynamic)) return;
    if (a->is_sensor || b->is_sensor) {
        /* A sensor without these events is off, which says enough. */
        const bsc_b3_shape_* visitor = a->is_sensor ? b : a;
        if (!visitor->is_sensor && !visitor->has_sensor_events) reason = "enableSensorEvents is false for the visitor";
    } else if (bsc_b3_is_line_(a) && bsc_b3_is_line_(b)) {
        reason = "segments never collide with segments";
    } else if (s->filter && !s->filter(a->handle, b->handle, s->filter_context)) {
        reason = "the custom filter refuses them";
    } else if (a->type == b2_chainSegmentShape && b->chain_touched != a->head) {
        bsc_b3_excuse_segment_(s, a, b);
    } else if (b->type == b2_chainSegmentShape && a->chain_touched != b->head) {
        bsc_b3_excuse_segment_(s, b, a);
    }
    if (reason) bsc_ignore(s->capture, bsc_b3_object_of_(s, a), bsc_b3_object_of_(s, b), reason);
}

static inline bool bsc_b3_excuse_neighbour_(b2ShapeId handle, void* state)
{
    bsc_b3_* s = (bsc_b3_*)state;
    const bsc_b3_shape_* other = bsc_b3_known_(s, handle);
    if (other) bsc_b3_excuse_(s, bsc_b3_shape_at_(s, s->asker), other);
    return true;
}

/* Updates a shape's bounds. Returns true if it has moved more than `reach`. */
static inline int bsc_b3_sweep_(const bsc_b3_* s, bsc_b3_shape_* shape, float reach)
{
    const b2AABB now = b2Shape_GetAABB(shape->handle);
    const int has_path = shape->bounds_seen > 0 && shape->bounds_seen + 1 == s->stamp;
    shape->swept = has_path && !bsc_b3_body_at_(s, shape->body)->jumped ? b2AABB_Union(shape->bounds, now) : now;
    shape->bounds = now;
    shape->bounds_seen = s->stamp;
    const b2Vec2 moved =
        b2Max(b2Sub(now.lowerBound, shape->swept.lowerBound), b2Sub(shape->swept.upperBound, now.upperBound));
    return moved.x > reach || moved.y > reach;
}

static inline int bsc_b3_is_special_(const bsc_b3_* s, const bsc_b3_shape_* shape)
{
    return s->filter || shape->is_sensor || bsc_b3_is_line_(shape);
}

static inline int bsc_b3_is_lively_(const bsc_b3_* s, const bsc_b3_shape_* shape)
{
    return shape->is_sensor || bsc_b3_body_at_(s, shape->body)->kind != BSC_STATIC;
}

/* Every such pair has a special shape and a lively one, so only the fewer of those two kinds look round themselves.
 * So do fast shapes, which may have left the other behind. */
static inline void bsc_b3_send_excuses_(bsc_b3_* s)
{
    const float reach = 0.25F * (float)s->metre;
    const b2Vec2 border = {reach, reach};
    size_t special = 0;
    size_t lively = 0;
    for (size_t i = 0; i < bsc_b3_count_(&s->live_shapes); ++i) {
        special += bsc_b3_is_special_(s, bsc_b3_live_shape_(s, i)) ? 1U : 0U;
        lively += bsc_b3_is_lively_(s, bsc_b3_live_shape_(s, i)) ? 1U : 0U;
    }
    for (size_t i = 0; special > 0 && i < bsc_b3_count_(&s->live_shapes); ++i) {
        bsc_b3_shape_* shape = bsc_b3_live_shape_(s, i);
        const int asks = special < lively ? bsc_b3_is_special_(s, shape) : bsc_b3_is_lively_(s, shape);
        if (!bsc_b3_body_at_(s, shape->body)->enabled || !(asks || bsc_b3_is_lively_(s, shape))) continue;
        if (!bsc_b3_sweep_(s, shape, reach) && !asks) continue;
        const b2AABB area = {b2Sub(shape->swept.lowerBound, border), b2Add(shape->swept.upperBound, border)};
        s->asker = shape->handle.index1;
        bsc_b3_query_(s, area, bsc_b3_excuse_neighbour_);
    }
}

/* ---- Objects ---- */

/* Gives a piece room for `count` points. Returns null if there is no memory. */
static inline bsc_point* bsc_b3_points_(bsc_b3_* s, bsc_piece* piece, bsc_piece_kind kind, int count)
{
    if (!bsc_b3_extend_(s, &s->points, (size_t)count * sizeof(bsc_point))) return NULL;
    piece->kind = kind;
    piece->points = (const bsc_point*)s->points.data;
    piece->point_count = (size_t)count;
    return (bsc_point*)s->points.data;
}

static inline void bsc_b3_line_(bsc_b3_* s, bsc_piece* piece, bsc_piece_kind kind, b2Vec2 from, b2Vec2 to)
{
    bsc_point* points = bsc_b3_points_(s, piece, kind, 2);
    if (points) points[0] = bsc_b3_point_(from);
    if (points) points[1] = bsc_b3_point_(to);
}

static inline void bsc_b3_chain_(bsc_b3_* s, bsc_piece* piece, bsc_b3_shape_* head)
{
    const b2ChainId chain = b2Shape_GetParentChain(head->handle);
    const int count = b2Chain_IsValid(chain) ? b2Chain_GetSegmentCount(chain) : 1;
    const b2Filter filter = b2Shape_GetFilter(head->handle);
    bsc_point* points = bsc_b3_points_(s, piece, BSC_CHAIN, count + 1);
    if (!points || !bsc_b3_extend_(s, &s->handles, (size_t)count * sizeof(b2ShapeId))) return;
    b2ShapeId* segments = (b2ShapeId*)s->handles.data;
    segments[0] = head->handle;
    if (count > 1) b2Chain_GetSegments(chain, segments, count);
    for (int i = 0; i < count; ++i) {
        const b2Segment segment = b2Shape_GetChainSegment(segments[i]).segment;
        const b2Filter own = b2Shape_GetFilter(segments[i]);
        points[i] = bsc_b3_point_(segment.point1);
        points[i + 1] = bsc_b3_point_(segment.point2);
        /* One object has one filter, so a chain whose segments differ cannot be judged. */
        head->unsure |= own.categoryBits != filter.categoryBits || own.maskBits != filter.maskBits ||
                        own.groupIndex != filter.groupIndex || b2Shape_ArePreSolveEventsEnabled(segments[i]);
    }
    if (count < 3 || points[0].x != points[count].x || points[0].y != points[count].y) return;
    piece->kind = BSC_LOOP;
    --piece->point_count;
}

/* Returns 0 for a kind of shape that is newer than this file. */
static inline int bsc_b3_piece_of_(bsc_b3_* s, bsc_b3_shape_* shape, bsc_piece* piece)
{
    memset(piece, 0, sizeof *piece);
    if (shape->type == b2_circleShape) {
        const b2Circle circle = b2Shape_GetCircle(shape->handle);
        piece->centre = bsc_b3_point_(circle.center);
        piece->radius = (double)circle.radius;
    } else if (shape->type == b2_polygonShape) {
        const b2Polygon polygon = b2Shape_GetPolygon(shape->handle);
        bsc_point* points = bsc_b3_points_(s, piece, BSC_POLYGON, polygon.count);
        for (int i = 0; points && i < polygon.count; ++i) points[i] = bsc_b3_point_(polygon.vertices[i]);
        piece->radius = (double)polygon.radius;
    } else if (shape->type == b2_capsuleShape) {
        const b2Capsule capsule = b2Shape_GetCapsule(shape->handle);
        bsc_b3_line_(s, piece, BSC_CAPSULE, capsule.center1, capsule.center2);
        piece->radius = (double)capsule.radius;
    } else if (shape->type == b2_segmentShape) {
        const b2Segment segment = b2Shape_GetSegment(shape->handle);
        bsc_b3_line_(s, piece, BSC_CHAIN, segment.point1, segment.point2);
    } else if (shape->type == b2_chainSegmentShape) {
        bsc_b3_chain_(s, piece, shape);
    } else {
        return 0;
    }
    return 1;
}

static inline void bsc_b3_send_shape_(bsc_b3_* s, bsc_b3_shape_* shape)
{
    const bsc_b3_body_* body = bsc_b3_body_at_(s, shape->body);
    const char* name = b2Body_GetName(body->handle);
    const b2Filter filter = b2Shape_GetFilter(shape->handle);
    const bsc_masks masks = {filter.categoryBits, filter.maskBits};
    bsc_piece piece;
    bsc_rect box;
    bsc_object object;
    memset(&object, 0, sizeof object);
    if (!bsc_b3_piece_of_(s, shape, &piece)) {
        const b2AABB bounds = b2Shape_GetAABB(shape->handle);
        const b2Vec2 size = b2Sub(bounds.upperBound, bounds.lowerBound);
        const bsc_rect around = {(double)bounds.lowerBound.x, (double)bounds.lowerBound.y, (double)size.x,
                                 (double)size.y};
        box = around;
        object.box = &box;
        shape->unsure = 1;
        if (!s->has_unknown_shape)
            bsc_note(s->capture,
                     "A kind of shape is not known, so its bounds are shown, and its pairs are not judged.");
        s->has_unknown_shape = 1;
    }
    object.id = shape->id;
    object.type = name && *name ? name : bsc_word_for_(body->kind);
    object.shape.pieces = &piece;
    object.shape.piece_count = object.box ? 0 : 1;
    object.shape.at = body->motion.at;
    object.shape.radians = body->motion.radians;
    object.velocity = body->kind != BSC_STATIC ? &body->motion.velocity : NULL;
    object.part_of = body->id;
    object.masks = &masks;
    object.group = filter.groupIndex;
    object.jumped = body->jumped;
    object.sensor = shape->is_sensor;
    if (shape->is_sensor) {
        /* A sensor sees every kind of body, awake or not, so it is given none. */
        object.off = shape->has_sensor_events ? NULL : "enableSensorEvents is false for it";
    } else {
        object.body = body->kind;
        object.asleep = body->kind != BSC_STATIC && body->enabled && !body->awake;
        /* What a pre-solve callback refuses cannot be seen. */
        object.one_way = shape->unsure || b2Shape_ArePreSolveEventsEnabled(shape->handle);
    }
    if (!body->enabled) object.off = "its body is disabled";
    bsc_add_object(s->capture, &object);
}

static inline void bsc_b3_read_(bsc_b3_* s, b2WorldId world, double dt)
{
    /* A new world gives out the old one's ids again. */
    if (world.index1 != s->world.index1 || world.generation != s->world.generation) {
        if (s->world.index1 != 0) s->bodies.size = s->shapes.size = 0;
        s->world = world;
    }
    s->stamp = bsc_stamp_(s->capture);
    s->live_shapes.size = 0;
    bsc_b3_find_bodies_(s);
    for (size_t i = 0; i < bsc_b3_count_(&s->live_bodies); ++i) {
        bsc_b3_read_body_(bsc_b3_live_body_(s, i));
        bsc_b3_read_shapes_(s, bsc_b3_live_body_(s, i));
    }
    if (dt > 0) s->dt = dt;
    if (!(dt > 0)) bsc_b3_guess_dt_(s);
}

static inline void bsc_b3_send_(bsc_b3_* s)
{
    const b2Profile times = b2World_GetProfile(s->world);
    bsc_step_length(s->capture, s->dt);
    for (size_t i = 0; i < bsc_b3_count_(&s->live_bodies); ++i) {
        bsc_b3_body_* body = bsc_b3_live_body_(s, i);
        bsc_b3_judge_move_(s, body);
        bsc_b3_send_joints_(s, body);
        if (body->kind == BSC_DYNAMIC) bsc_b3_send_contacts_(s, body);
    }
    bsc_b3_send_excuses_(s);
    for (size_t i = 0; i < bsc_b3_count_(&s->live_shapes); ++i) {
        bsc_b3_shape_* shape = bsc_b3_live_shape_(s, i);
        if (shape->is_sensor) bsc_b3_send_overlaps_(s, shape);
        if (shape->head == shape->handle.index1) bsc_b3_send_shape_(s, shape);
    }
    bsc_timing(s->capture, "broad phase", (double)(times.pairs + times.refit));
    bsc_timing(s->capture, "contacts", (double)times.collide);
    bsc_timing(s->capture, "the rest of the step",
               bsc_larger_(0, (double)(times.step - times.pairs - times.refit - times.collide)));
}

/* ---- The calls. A negative argument is one that the game left out. ---- */

static inline bsc_capture* bsc_b3_open_(const char* target, double pixels_per_unit, int y_up, ...)
{
    char name[48];
    const bsc_engine engine = bsc_b3_engine_(name, sizeof name);
    if (pixels_per_unit < 0) pixels_per_unit = 32 / (double)b2GetLengthUnitsPerMeter();
    bsc_capture* c = bsc_open_adapted_(target, "Box2D", pixels_per_unit, y_up, &engine);
    bsc_b3_of_(c, 1);
    return c;
}

static inline void bsc_b3_step_(bsc_capture* c, b2WorldId world, double dt, ...)
{
    bsc_b3_* s = bsc_b3_of_(c, 0);
    if (s && bsc_is_recording(c) && b2World_IsValid(world)) {
        bsc_b3_read_(s, world, dt);
        if (bsc_is_recording(c)) bsc_b3_send_(s);
    }
    bsc_end_frame(c);
}

static inline void bsc_box2d3_filter(bsc_capture* c, b2CustomFilterFcn* filter, void* context)
{
    bsc_b3_* s = bsc_b3_of_(c, 0);
    if (s) s->filter = filter;
    if (s) s->filter_context = context;
}

static inline uint64_t bsc_box2d3_id(bsc_capture* c, b2ShapeId shape)
{
    bsc_b3_* s = bsc_b3_of_(c, 0);
    const bsc_b3_shape_* record = s && b2Shape_IsValid(shape) ? bsc_b3_record_of_(s, shape) : NULL;
    return record ? bsc_b3_object_of_(s, record) : 0;
}

#if (defined(__GNUC__) || defined(__clang__)) && defined(__cplusplus)
#pragma GCC diagnostic pop
#endif

#endif /* BROADSCOPE_CAPTURE_OFF */

/* NOLINTEND(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion) */

#endif
