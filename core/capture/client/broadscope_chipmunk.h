/* Sends a Chipmunk 7 space to Broadscope. C99 or C++, with broadscope_capture.h beside it.
 *
 *     bsc_capture* capture = bsc_open_chipmunk(NULL);
 *     bsc_chipmunk_type(capture, shape, "coin");      optional
 *     cpSpaceStep(space, 1.0 / 60);
 *     bsc_chipmunk(capture, space);                   straight after each step, before the game makes or moves any body
 *     bsc_close(capture);
 *
 * Each shape is an object, and so is each run of segments that cpSegmentShapeSetNeighbors has joined. The space is read
 * through its structs: the public iterators would run the game's post-step callbacks, and they leave out sensors'
 * pairs.
 */
#ifndef BROADSCOPE_CHIPMUNK_H
#define BROADSCOPE_CHIPMUNK_H

#include "broadscope_capture.h"

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion): this is C. */

#ifdef BROADSCOPE_CAPTURE_OFF

#define bsc_open_chipmunk bsc_open
#define bsc_chipmunk BSC_NOTHING_
#define bsc_chipmunk_type BSC_NOTHING_
#define bsc_chipmunk_id BSC_NO_ID_

#else

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>

/* bsc_open_chipmunk(target, pixels_per_unit, y_up) opens a capture. `target` is as for `bsc_open`. The other two may be
 * left out: a unit is then one pixel, and y points up. */
#define bsc_open_chipmunk(...) bsc_cp_open_(__VA_ARGS__, -1, -1)
/* Sends the space, and ends the frame. */
static inline void bsc_chipmunk(bsc_capture* c, cpSpace* space);
/* Gives a shape a type, which it keeps while it is out of the space. Without one, the type is the kind of body. */
static inline void bsc_chipmunk_type(bsc_capture* c, const cpShape* shape, const char* type);
/* Returns the id in the trace of a shape that is in the space, for calls such as `bsc_add_query`. */
static inline uint64_t bsc_chipmunk_id(bsc_capture* c, const cpShape* shape);

/* ---------------------------------------------------------------------------------------------------------------------
 * The rest of this file is the implementation.
 */

#if (defined(__GNUC__) || defined(__clang__)) && defined(__cplusplus)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

/* chipmunk_private.h declares this, but not for C++. A Windows DLL of Chipmunk does not export it. */
#ifndef CHIPMUNK_PRIVATE_H
#ifdef __cplusplus
extern "C"
#endif
    void
    cpHashSetEach(cpHashSet* set, void (*visit)(void* item, void* data), void* data);
#endif

/* A type that the game gave. Nothing tells when a shape is freed, so a shape that turns up at the same address has the
 * type only if it has the same form. */
typedef struct bsc_cp_name_ {
    bsc_entry_ entry;
    const char* type;
    uint64_t form;
} bsc_cp_name_;

typedef struct bsc_cp_body_ {
    bsc_entry_ entry;
    uint64_t id;
    bsc_body kind;
    int asleep;
    bsc_motion_ motion, before;
    unsigned excused; /* The number of its constraints without collideBodies. */
} bsc_cp_body_;

typedef struct bsc_cp_shape_ {
    bsc_entry_ entry;
    uint64_t id;
    const cpShape* shape;
    cpHashValue arrival; /* The space numbers a shape afresh each time that it is added. */
    const char* type;
    bsc_cp_body_* body;
    uint64_t rules;                  /* A hash of all that decides what it collides with. */
    struct bsc_cp_shape_* head;      /* What stands for it: itself, or the first segment of its chain. */
    struct bsc_cp_shape_* following; /* The next segment of its chain. */
    int is_linked;                   /* It follows another segment. */
    int has_before, is_changed;
    int is_stale; /* Its body has moved since Chipmunk last placed it. */
    int unsure;   /* On this frame, its pairs may be reported or not. */
    unsigned touching, was_touching;
} bsc_cp_shape_;

typedef struct bsc_cp_start_ {
    bsc_entry_ entry;
    bsc_cp_shape_* segment;
} bsc_cp_start_;

typedef struct bsc_cp_ {
    bsc_adapter_ adapter;
    bsc_capture* capture;
    cpSpace* space;
    uint64_t last_id, stamp;
    double slop;
    bsc_table_ names, bodies, shapes;
    uint64_t segments, linked_segments; /* Hashes of the segments with neighbours: now, and when last linked. */
    bsc_bytes_ points;
    const bsc_cp_shape_* asker;
    cpVect end;
    unsigned found;
} bsc_cp_;

static inline bsc_point bsc_cp_point_(cpVect vector)
{
    const bsc_point point = {vector.x, vector.y};
    return point;
}

static inline bsc_engine bsc_cp_engine_(char* name, size_t size, double slop)
{
    const bsc_engine engine = {name, slop / 10, 0, BSC_NEVER(BSC_STATIC, BSC_STATIC), 0, 0, 0, NULL, NULL};
    snprintf(name, size, "Chipmunk %d.%d.%d", CP_VERSION_MAJOR, CP_VERSION_MINOR, CP_VERSION_RELEASE);
    return engine;
}

static inline void bsc_cp_release_(bsc_adapter_* adapter)
{
    bsc_cp_* s = (bsc_cp_*)adapter;
    bsc_free_table_(&s->names);
    bsc_free_table_(&s->bodies);
    bsc_free_table_(&s->shapes);
    free(s->points.data);
    free(s);
}

/* Returns the capture's adapter, making it if need be. Returns null if it has none and can have none. */
static inline bsc_cp_* bsc_cp_of_(bsc_capture* c)
{
    if (!c) return NULL;
    if (c->adapter) return c->adapter->kind == BSC_FOR_CHIPMUNK_ ? (bsc_cp_*)c->adapter : NULL;
    bsc_cp_* s = (bsc_cp_*)calloc(1, sizeof(bsc_cp_));
    if (!s) return NULL;
    s->adapter.kind = BSC_FOR_CHIPMUNK_;
    s->adapter.release = bsc_cp_release_;
    s->capture = c;
    s->slop = -1;
    c->adapter = &s->adapter;
    return s;
}

static inline uint64_t bsc_cp_mix_point_(uint64_t hash, cpVect point)
{
    return bsc_mix_point_(hash, bsc_cp_point_(cpvadd(point, cpvzero))); /* The sum makes -0 the same as 0. */
}

static inline bsc_cp_shape_* bsc_cp_known_(const bsc_cp_* s, const cpShape* shape)
{
    return (bsc_cp_shape_*)bsc_find_(&s->shapes, (uintptr_t)shape);
}

static inline bsc_cp_shape_* bsc_cp_shape_at_(const bsc_cp_* s, size_t place)
{
    return (bsc_cp_shape_*)s->shapes.links[place].entry;
}

static inline const cpSegmentShape* bsc_cp_segment_(const bsc_cp_shape_* record)
{
    return (const cpSegmentShape*)record->shape;
}

/* ---- Reading the bodies and shapes ---- */

static inline uint64_t bsc_cp_form_of_(const cpShape* shape)
{
    const cpCircleShape* circle = (const cpCircleShape*)shape;
    const cpSegmentShape* segment = (const cpSegmentShape*)shape;
    const cpPolyShape* polygon = (const cpPolyShape*)shape;
    uint64_t hash = (uint64_t)shape->klass->type;
    if (shape->klass->type == CP_CIRCLE_SHAPE) return bsc_cp_mix_point_(bsc_bits_of_(circle->r), circle->c);
    if (shape->klass->type == CP_SEGMENT_SHAPE)
        return bsc_cp_mix_point_(bsc_cp_mix_point_(hash, segment->a), segment->b);
    for (int i = 0; i < polygon->count; ++i) hash = bsc_cp_mix_point_(hash, polygon->planes[polygon->count + i].v0);
    return hash;
}

/* Returns true if a point of a shape is not where Chipmunk last put it. */
static inline int bsc_cp_is_astray_(const bsc_cp_* s, const cpShape* shape, cpVect local, cpVect placed)
{
    return cpvdistsq(cpTransformPoint(shape->body->transform, local), placed) > s->slop * s->slop / 400;
}

static inline int bsc_cp_is_stale_(const bsc_cp_* s, const cpShape* shape)
{
    const cpCircleShape* circle = (const cpCircleShape*)shape;
    const cpSegmentShape* segment = (const cpSegmentShape*)shape;
    const cpPolyShape* polygon = (const cpPolyShape*)shape;
    if (shape->klass->type == CP_CIRCLE_SHAPE) return bsc_cp_is_astray_(s, shape, circle->c, circle->tc);
    if (shape->klass->type == CP_SEGMENT_SHAPE)
        return bsc_cp_is_astray_(s, shape, segment->a, segment->ta) ||
               bsc_cp_is_astray_(s, shape, segment->b, segment->tb);
    for (int i = 0; i < 2 && i < polygon->count; ++i) {
        if (bsc_cp_is_astray_(s, shape, polygon->planes[polygon->count + i].v0, polygon->planes[i].v0)) return 1;
    }
    return 0;
}

static inline const cpConstraint* bsc_cp_next_constraint_(const cpConstraint* constraint, const cpBody* body)
{
    return constraint->a == body ? constraint->next_a : constraint->next_b;
}

static inline bsc_cp_body_* bsc_cp_read_body_(bsc_cp_* s, const cpBody* body)
{
    bsc_cp_body_* record = (bsc_cp_body_*)bsc_obtain_(&s->bodies, (uintptr_t)body, sizeof(bsc_cp_body_));
    if (!record || record->entry.seen == s->stamp) return record;
    const cpVect origin = cpv(body->transform.tx, body->transform.ty);
    const cpBodyType type = cpBodyGetType((cpBody*)body);
    if (record->id == 0) record->id = ++s->last_id;
    record->entry.seen = s->stamp;
    record->kind = type == CP_BODY_TYPE_STATIC ? BSC_STATIC : BSC_KINEMATIC;
    if (type == CP_BODY_TYPE_DYNAMIC) record->kind = BSC_DYNAMIC;
    record->asleep = body->sleeping.root != NULL;
    record->before = record->motion;
    record->motion.at = bsc_cp_point_(origin);
    record->motion.radians = body->a;
    record->motion.velocity = bsc_cp_point_(cpvadd(body->v, cpvmult(cpvperp(cpvsub(origin, body->p)), body->w)));
    record->motion.spin = body->w;
    record->excused = 0;
    for (const cpConstraint* each = body->constraintList; each; each = bsc_cp_next_constraint_(each, body))
        record->excused += each->collideBodies ? 0U : 1U;
    return record;
}

/* Returns a shape's record, making it if the shape has just been added. Returns null if there is no memory. */
static inline bsc_cp_shape_* bsc_cp_record_of_(bsc_cp_* s, const cpShape* shape)
{
    bsc_cp_shape_* record = (bsc_cp_shape_*)bsc_obtain_(&s->shapes, (uintptr_t)shape, sizeof(bsc_cp_shape_));
    if (!record || (record->id != 0 && record->arrival == shape->hashid)) return record;
    const bsc_cp_name_* name = (const bsc_cp_name_*)bsc_find_(&s->names, (uintptr_t)shape);
    memset(record, 0, sizeof *record);
    record->entry.key = (uintptr_t)shape;
    record->id = ++s->last_id;
    record->shape = shape;
    record->arrival = shape->hashid;
    record->head = record;
    if (name && name->form == bsc_cp_form_of_(shape)) record->type = name->type;
    return record;
}

static inline int bsc_cp_has_neighbours_(const cpShape* shape)
{
    const cpSegmentShape* segment = (const cpSegmentShape*)shape;
    return shape->klass->type == CP_SEGMENT_SHAPE &&
           !(cpveql(segment->a_tangent, cpvzero) && cpveql(segment->b_tangent, cpvzero));
}

/* Returns a hash of all that two segments must share to be one chain, with the point where they would meet. */
static inline uint64_t bsc_cp_joint_at_(const bsc_cp_shape_* record, cpVect point)
{
    const uint64_t owner = bsc_mix_(bsc_mix_(record->body->id, (uintptr_t)record->type), record->rules);
    return bsc_cp_mix_point_(bsc_mix_(owner, bsc_bits_of_(bsc_cp_segment_(record)->r)), point);
}

static inline void bsc_cp_read_shape_(void* item, void* state)
{
    bsc_cp_* s = (bsc_cp_*)state;
    const cpShape* shape = (const cpShape*)item;
    bsc_cp_shape_* record = bsc_cp_record_of_(s, shape);
    bsc_cp_body_* body = bsc_cp_read_body_(s, shape->body);
    if (!record || !body) {
        bsc_drop_frame_(s->capture);
        return;
    }
    uint64_t rules =
        bsc_mix_(bsc_mix_(shape->filter.categories, (uint64_t)shape->filter.mask << 32), shape->filter.group);
    rules = bsc_mix_(rules, (uint64_t)body->excused << 8 | (uint64_t)body->kind << 1 | (shape->sensor ? 1U : 0U));
    record->has_before = record->entry.seen > 0 && record->entry.seen + 1 == s->stamp && record->body == body;
    record->is_changed = record->entry.seen == 0 || record->rules != rules;
    record->entry.seen = s->stamp;
    record->body = body;
    record->rules = rules;
    record->is_stale = bsc_cp_is_stale_(s, shape);
    record->was_touching = record->touching;
    record->touching = 0;
    record->unsure = 0;
    if (!bsc_cp_has_neighbours_(shape)) return;
    const cpSegmentShape* segment = bsc_cp_segment_(record);
    s->segments += bsc_cp_mix_point_(bsc_mix_(bsc_cp_joint_at_(record, segment->a), record->id), segment->b);
}

/* ---- Chains. A segment leaves the contacts at its ends to its neighbours, so it is judged together with them. ---- */

static inline void bsc_cp_claim_(bsc_cp_shape_* head)
{
    for (bsc_cp_shape_* each = head; each && !each->head; each = each->following) each->head = head;
}

static inline void bsc_cp_link_(bsc_cp_* s)
{
    bsc_table_ starts = {NULL, NULL, 0, 0};
    for (size_t i = 0; i < s->shapes.count; ++i) {
        bsc_cp_shape_* record = bsc_cp_shape_at_(s, i);
        record->head = record->following = NULL;
        record->is_linked = 0;
        if (!bsc_cp_has_neighbours_(record->shape)) continue;
        const uint64_t key = bsc_cp_joint_at_(record, bsc_cp_segment_(record)->a);
        bsc_cp_start_* start = (bsc_cp_start_*)bsc_obtain_(&starts, key, sizeof(bsc_cp_start_));
        if (start) start->segment = record;
    }
    for (size_t i = 0; i < s->shapes.count; ++i) {
        bsc_cp_shape_* record = bsc_cp_shape_at_(s, i);
        if (!bsc_cp_has_neighbours_(record->shape)) continue;
        const uint64_t key = bsc_cp_joint_at_(record, bsc_cp_segment_(record)->b);
        const bsc_cp_start_* start = (const bsc_cp_start_*)bsc_find_(&starts, key);
        if (!start || start->segment == record || start->segment->is_linked) continue;
        record->following = start->segment;
        start->segment->is_linked = 1;
    }
    bsc_free_table_(&starts);
    for (size_t i = 0; i < s->shapes.count; ++i) {
        if (!bsc_cp_shape_at_(s, i)->is_linked) bsc_cp_claim_(bsc_cp_shape_at_(s, i));
    }
    /* The segments that remain are in loops. */
    for (size_t i = 0; i < s->shapes.count; ++i) bsc_cp_claim_(bsc_cp_shape_at_(s, i));
    s->linked_segments = s->segments;
}

static inline bsc_cp_shape_* bsc_cp_after_(const bsc_cp_shape_* segment)
{
    return segment->following == segment->head ? NULL : segment->following;
}

/* ---- Pairs ---- */

static inline void bsc_cp_send_arbiter_(void* item, void* state)
{
    bsc_cp_* s = (bsc_cp_*)state;
    const cpArbiter* arbiter = (const cpArbiter*)item;
    if (arbiter->state == CP_ARBITER_STATE_CACHED) return;
    bsc_cp_shape_* a = bsc_cp_known_(s, arbiter->a);
    bsc_cp_shape_* b = bsc_cp_known_(s, arbiter->b);
    if (!a || !b) return;
    bsc_point points[2];
    bsc_contact contact;
    memset(&contact, 0, sizeof contact);
    contact.id = a->head->id;
    contact.other_id = b->head->id;
    contact.normal = bsc_cp_point_(arbiter->n);
    contact.points = points;
    for (int i = 0; i < arbiter->count && i < 2; ++i) {
        const cpVect on_a = cpvadd(arbiter->body_a->p, arbiter->contacts[i].r1);
        const cpVect on_b = cpvadd(arbiter->body_b->p, arbiter->contacts[i].r2);
        points[contact.point_count++] = bsc_cp_point_(cpvlerp(on_a, on_b, 0.5));
        contact.depth = bsc_larger_(contact.depth, cpvdot(cpvsub(on_a, on_b), arbiter->n));
        contact.impulse += arbiter->contacts[i].jnAcc;
    }
    /* Chipmunk takes the points away from every pair that it does not solve. */
    const int has_sensor = arbiter->a->sensor || arbiter->b->sensor;
    const int can_push = a->body->kind == BSC_DYNAMIC || b->body->kind == BSC_DYNAMIC;
    const int is_refused = !has_sensor && (arbiter->state == CP_ARBITER_STATE_IGNORE || (can_push && !arbiter->count));
    contact.sensor = has_sensor || is_refused;
    contact.held = arbiter->stamp != s->space->stamp;
    bsc_touch_(s->capture, &contact);
    if (is_refused) bsc_ignore(s->capture, contact.id, contact.other_id, "their collision handler refuses them");
    ++a->touching;
    ++b->touching;
}

/* The arbiters of a sleeping body are only on the body. */
static inline void bsc_cp_send_sleeper_(bsc_cp_* s, const cpBody* body)
{
    for (cpArbiter* each = body->arbiterList; each;
         each = each->body_a == body ? each->thread_a.next : each->thread_b.next) {
        if (each->body_a == body || !each->body_a->sleeping.root) bsc_cp_send_arbiter_(each, s);
    }
}

static inline void bsc_cp_send_constraints_(bsc_cp_* s, const cpBody* body, const bsc_cp_body_* record)
{
    for (const cpConstraint* each = body->constraintList; each; each = bsc_cp_next_constraint_(each, body)) {
        if (each->a != body || each->collideBodies) continue;
        const bsc_cp_body_* other = (const bsc_cp_body_*)bsc_find_(&s->bodies, (uintptr_t)each->b);
        if (other)
            bsc_ignore(s->capture, record->id, other->id, "a constraint without collideBodies holds their bodies");
    }
}

static inline void bsc_cp_send_pairs_(bsc_cp_* s)
{
    cpHashSetEach(s->space->cachedArbiters, bsc_cp_send_arbiter_, s);
    for (size_t i = 0; i < s->shapes.count; ++i) {
        const bsc_cp_shape_* record = bsc_cp_shape_at_(s, i);
        const cpBody* body = record->shape->body;
        /* A body is dealt with at its first shape. */
        if ((!record->body->asleep && record->body->excused == 0) || body->shapeList != record->shape) continue;
        if (record->body->asleep) bsc_cp_send_sleeper_(s, body);
        bsc_cp_send_constraints_(s, body, record->body);
    }
}

/* ---- Pairs that Chipmunk has not tested ---- */

static inline int bsc_cp_would_test_(const cpShape* a, const cpShape* b)
{
    return a->body != b->body && (a->filter.group == CP_NO_GROUP || a->filter.group != b->filter.group) &&
           (a->filter.categories & b->filter.mask) && (b->filter.categories & a->filter.mask) &&
           (cpBodyGetType(a->body) != CP_BODY_TYPE_STATIC || cpBodyGetType(b->body) != CP_BODY_TYPE_STATIC);
}

static inline cpCollisionID bsc_cp_count_overlap_(void* unused, void* item, cpCollisionID id, void* state)
{
    bsc_cp_* s = (bsc_cp_*)state;
    const cpShape* other = (const cpShape*)item;
    (void)unused;
    if (bsc_cp_would_test_(s->asker->shape, other) && cpBBIntersects(s->asker->shape->bb, other->bb) &&
        cpShapesCollide(s->asker->shape, other).count > 0)
        ++s->found;
    return id;
}

static inline cpCollisionID bsc_cp_count_at_end_(void* unused, void* item, cpCollisionID id, void* state)
{
    bsc_cp_* s = (bsc_cp_*)state;
    const cpShape* other = (const cpShape*)item;
    (void)unused;
    if (bsc_cp_would_test_(s->asker->shape, other) &&
        cpShapePointQuery(other, s->end, NULL) < bsc_cp_segment_(s->asker)->r &&
        cpShapesCollide(s->asker->shape, other).count == 0)
        ++s->found;
    return id;
}

static inline unsigned bsc_cp_count_(bsc_cp_* s, const bsc_cp_shape_* asker, cpBB area, cpSpatialIndexQueryFunc count)
{
    s->asker = asker;
    s->found = 0;
    cpSpatialIndexQuery(s->space->dynamicShapes, s, area, count, s);
    cpSpatialIndexQuery(s->space->staticShapes, s, area, count, s);
    return s->found;
}

/* Returns true if something overlaps the end of a chain, which has left the contact to a neighbour outside it. */
static inline int bsc_cp_defers_(bsc_cp_* s, const bsc_cp_shape_* record, cpVect end, cpVect tangent)
{
    s->end = end;
    return !cpveql(tangent, cpvzero) &&
           bsc_cp_count_(s, record, cpBBNewForCircle(end, bsc_cp_segment_(record)->r), bsc_cp_count_at_end_) > 0;
}

static inline int bsc_cp_has_jumped_(const bsc_cp_* s, const bsc_cp_shape_* record)
{
    const cpBB bounds = record->shape->bb;
    const double slack = cpfmin(bounds.r - bounds.l, bounds.t - bounds.b) / 2 + s->slop;
    /* Only a contact or a constraint can make a step differ much from what the velocity says. */
    const int is_free = record->touching + record->was_touching == 0 && !record->shape->body->constraintList;
    return record->has_before &&
           bsc_strays_(&record->body->before, &record->body->motion, s->space->curr_dt, is_free ? 0.25 : 1, slack);
}

/* A post-step callback may add, move or change a shape after the pairs have been found. What that shape then overlaps
 * is not owed until the next step. */
static inline void bsc_cp_allow_for_callbacks_(bsc_cp_* s, bsc_cp_shape_* record)
{
    const bsc_cp_body_* body = record->body;
    const int is_placed = body->kind == BSC_STATIC
                              ? body->before.at.x != body->motion.at.x || body->before.at.y != body->motion.at.y ||
                                    body->before.radians != body->motion.radians
                              : bsc_cp_has_jumped_(s, record);
    if (record->is_stale) {
        record->head->unsure |= body->kind != BSC_STATIC;
    } else if (record->is_changed || is_placed) {
        record->head->unsure |= bsc_cp_count_(s, record, record->shape->bb, bsc_cp_count_overlap_) > record->touching;
    }
}

/* ---- Objects ---- */

static inline void bsc_cp_add_point_(bsc_cp_* s, cpVect vector)
{
    const bsc_point point = bsc_cp_point_(vector);
    if (!bsc_append_(&s->points, &point, sizeof point)) bsc_drop_frame_(s->capture);
}

/* Adds the points of a segment and of those that follow it. Returns the bounds that Chipmunk has for them. */
static inline cpBB bsc_cp_trace_chain_(bsc_cp_* s, bsc_cp_shape_* head, bsc_piece* piece)
{
    const cpSegmentShape* first = bsc_cp_segment_(head);
    const bsc_cp_shape_* last = head;
    cpBB bounds = head->shape->bb;
    for (const bsc_cp_shape_* each = head; each; each = bsc_cp_after_(each)) {
        bsc_cp_add_point_(s, bsc_cp_segment_(each)->a);
        bounds = cpBBMerge(bounds, each->shape->bb);
        head->is_stale |= each->is_stale;
        last = each;
    }
    piece->radius = first->r;
    piece->kind = last->following ? BSC_LOOP : BSC_CHAIN;
    if (last->following) return bounds;
    const cpSegmentShape* final = bsc_cp_segment_(last);
    if (last == head) piece->kind = BSC_CAPSULE;
    bsc_cp_add_point_(s, final->b);
    head->unsure |=
        bsc_cp_defers_(s, head, first->ta, first->a_tangent) || bsc_cp_defers_(s, last, final->tb, final->b_tangent);
    return bounds;
}

/* Describes a shape, and returns the bounds that Chipmunk has for it. */
static inline cpBB bsc_cp_piece_of_(bsc_cp_* s, bsc_cp_shape_* record, bsc_piece* piece)
{
    const cpShape* shape = record->shape;
    cpBB bounds = shape->bb;
    memset(piece, 0, sizeof *piece);
    s->points.size = 0;
    if (shape->klass->type == CP_CIRCLE_SHAPE) {
        piece->centre = bsc_cp_point_(((const cpCircleShape*)shape)->c);
        piece->radius = ((const cpCircleShape*)shape)->r;
    } else if (shape->klass->type == CP_SEGMENT_SHAPE) {
        bounds = bsc_cp_trace_chain_(s, record, piece);
    } else {
        /* Chipmunk allows a polygon of one or two points. */
        const cpPolyShape* polygon = (const cpPolyShape*)shape;
        const int count = polygon->count == 1 ? 2 : polygon->count;
        for (int i = 0; i < count; ++i)
            bsc_cp_add_point_(s, polygon->planes[polygon->count + (i < polygon->count ? i : 0)].v0);
        piece->kind = count > 2 ? BSC_POLYGON : BSC_CAPSULE;
        piece->radius = polygon->r;
    }
    piece->points = (const bsc_point*)s->points.data;
    piece->point_count = s->points.size / sizeof(bsc_point);
    return bounds;
}

static inline void bsc_cp_send_shape_(bsc_cp_* s, bsc_cp_shape_* record)
{
    const cpShape* shape = record->shape;
    const bsc_cp_body_* body = record->body;
    const bsc_masks masks = {shape->filter.categories, shape->filter.mask};
    bsc_piece piece;
    const cpBB bounds = bsc_cp_piece_of_(s, record, &piece);
    const bsc_rect box = {bounds.l, bounds.b, bounds.r - bounds.l, bounds.t - bounds.b};
    bsc_object object;
    memset(&object, 0, sizeof object);
    object.id = record->id;
    object.type = record->type ? record->type : bsc_word_for_(body->kind);
    object.shape.pieces = &piece;
    object.shape.piece_count = 1;
    object.shape.at = body->motion.at;
    object.shape.radians = body->motion.radians;
    object.box = record->is_stale && body->kind == BSC_STATIC ? &box : NULL;
    object.velocity = body->kind != BSC_STATIC ? &body->motion.velocity : NULL;
    object.body = body->kind;
    object.part_of = body->id;
    object.masks = &masks;
    /* A group only ever keeps shapes apart. It may be an address, so it is cut to what a double holds. */
    if (shape->filter.group != CP_NO_GROUP)
        object.group = -1 - (int64_t)(((uint64_t)shape->filter.group - 1) % (UINT64_C(1) << 52));
    object.sensor = shape->sensor;
    object.asleep = body->asleep;
    object.one_way = record->unsure;
    object.jumped = bsc_cp_has_jumped_(s, record) || (record->is_stale && body->kind != BSC_STATIC);
    bsc_add_object(s->capture, &object);
}

static inline void bsc_cp_send_(bsc_cp_* s, cpSpace* space)
{
    s->space = space;
    s->stamp = bsc_stamp_(s->capture);
    s->segments = 0;
    cpSpatialIndexEach(space->staticShapes, bsc_cp_read_shape_, s);
    cpSpatialIndexEach(space->dynamicShapes, bsc_cp_read_shape_, s);
    bsc_sweep_(&s->shapes, s->stamp);
    bsc_sweep_(&s->bodies, s->stamp);
    if (s->segments != s->linked_segments) bsc_cp_link_(s);
    bsc_step_length(s->capture, space->curr_dt);
    bsc_cp_send_pairs_(s);
    for (size_t i = 0; i < s->shapes.count; ++i) bsc_cp_allow_for_callbacks_(s, bsc_cp_shape_at_(s, i));
    for (size_t i = 0; i < s->shapes.count; ++i) {
        bsc_cp_shape_* record = bsc_cp_shape_at_(s, i);
        if (record->head == record) bsc_cp_send_shape_(s, record);
    }
}

/* ---- The calls ---- */

/* A negative argument is one that the game left out. */
static inline bsc_capture* bsc_cp_open_(const char* target, double pixels_per_unit, int y_up, ...)
{
    const double usual_slop = (double)0.1F;
    char name[48];
    const bsc_engine engine = bsc_cp_engine_(name, sizeof name, usual_slop);
    bsc_capture* c = bsc_open_adapted_(target, "Chipmunk", pixels_per_unit < 0 ? 1 : pixels_per_unit, y_up, &engine);
    bsc_cp_* s = bsc_cp_of_(c);
    if (s) s->slop = usual_slop;
    return c;
}

static inline void bsc_chipmunk(bsc_capture* c, cpSpace* space)
{
    bsc_cp_* s = space ? bsc_cp_of_(c) : NULL;
    /* The margin is in the header, so it follows the slop that the space has on its first frame. */
    if (s && !s->space && s->slop != space->collisionSlop) {
        char name[48];
        const bsc_engine engine = bsc_cp_engine_(name, sizeof name, space->collisionSlop);
        s->slop = space->collisionSlop;
        bsc_adapt_(c, &engine);
    }
    if (s && bsc_is_recording(c)) bsc_cp_send_(s, space);
    bsc_end_frame(c);
}

static inline void bsc_chipmunk_type(bsc_capture* c, const cpShape* shape, const char* type)
{
    bsc_cp_* s = shape ? bsc_cp_of_(c) : NULL;
    bsc_cp_name_* name = s ? (bsc_cp_name_*)bsc_obtain_(&s->names, (uintptr_t)shape, sizeof(bsc_cp_name_)) : NULL;
    if (!name) return;
    bsc_cp_shape_* record = bsc_cp_known_(s, shape);
    name->type = bsc_lasting_type_(c, type);
    name->form = bsc_cp_form_of_(shape);
    if (record) record->type = name->type;
}

static inline uint64_t bsc_chipmunk_id(bsc_capture* c, const cpShape* shape)
{
    bsc_cp_* s = shape && shape->space ? bsc_cp_of_(c) : NULL;
    const bsc_cp_shape_* record = s ? bsc_cp_record_of_(s, shape) : NULL;
    return record ? record->head->id : 0;
}

#if (defined(__GNUC__) || defined(__clang__)) && defined(__cplusplus)
#pragma GCC diagnostic pop
#endif

#endif /* BROADSCOPE_CAPTURE_OFF */

/* NOLINTEND(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion) */

#endif
