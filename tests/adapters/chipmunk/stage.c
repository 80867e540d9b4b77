/* Plays the scenes on Chipmunk 7, in pixels as its games usually are. */
#include "stage.h"

#include "broadscope_chipmunk.h"

enum { PixelsPerMetre = 32, LedgeType = 1 };

static cpSpace* space;
static cpShape* shapes[MostThings];
static cpShape* segments[64];
static cpConstraint* pins[16];
static int pinCount;
static bsc_capture* capture;
static int begins;

static cpVect vectorOf(Point point)
{
    return cpvmult(cpv(point.x, point.y), PixelsPerMetre);
}

static Point pointOf(cpVect vector)
{
    return (Point){(float)(vector.x / PixelsPerMetre), (float)(vector.y / PixelsPerMetre)};
}

static cpBody* bodyIn(int slot)
{
    return cpShapeGetBody(shapes[slot]);
}

static cpBool countBegin(cpArbiter* arbiter, cpSpace* within, cpDataPointer data)
{
    (void)data;
    ++begins;
    return cpArbiterCallWildcardBeginA(arbiter, within) && cpArbiterCallWildcardBeginB(arbiter, within);
}

static cpBool isAboveLedge(cpArbiter* arbiter, cpSpace* within, cpDataPointer data)
{
    CP_ARBITER_GET_BODIES(arbiter, ledge, other)
    (void)within;
    (void)data;
    return cpBodyGetPosition(other).y > cpBodyGetPosition(ledge).y + 0.45 * PixelsPerMetre;
}

static void ignoreGravity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat dt)
{
    (void)gravity;
    cpBodyUpdateVelocity(body, cpvzero, damping, dt);
}

static void buildDoor(void)
{
    addPlayer();
    add(boxAt("door", Static, 0, 9, 0.4F, 2));
    addGround();
}

static void shutDoor(int frame)
{
    walk(frame);
    if (frame == 5) cpBodySetPosition(bodyIn(1), vectorOf((Point){0, 1.1F}));
}

static void buildWelded(void)
{
    add(boxAt("crate", Dynamic, 0, 0.5F, 1, 1));
    add(boxAt("crate", Dynamic, 0.7F, 0.5F, 1, 1));
    add(ballAt("ball", Dynamic, 6, 0.5F, 0.5F));
    pinThings(0, 1, (Point){0.35F, 0.5F});
    addGround();
}

/* These all take effect after the step has found its pairs. */
static void meddle(cpSpace* within, void* key, void* data)
{
    const int frame = *(const int*)key;
    (void)data;
    if (frame == 5) cpSpaceRemoveConstraint(within, pins[0]);
    if (frame == 10) add(ballAt("ball", Dynamic, 0, 1.2F, 0.4F));
    if (frame == 15) placeThing(2, (Point){-3, 0.3F});
}

static void askToMeddle(cpArbiter* arbiter, cpSpace* within, cpDataPointer frame)
{
    (void)arbiter;
    cpSpaceAddPostStepCallback(within, meddle, frame, NULL);
}

static void meddleAfterStep(int frame)
{
    static int due;
    cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space, 0, 0);
    due = frame;
    handler->postSolveFunc = askToMeddle;
    handler->userData = &due;
}

/* Each segment has another type than its neighbours, so they cannot be one chain. */
static void buildPatchwork(void)
{
    Thing ball = ballAt("ball", Dynamic, -4, 0.5F, 0.5F);
    Point points[13];
    ball.velocity.x = 3;
    add(ball);
    for (int i = 0; i < 13; ++i) points[i] = (Point){(float)(6 - i), 0};
    makeTerrain(points, 13);
    for (int i = 0; segments[i]; ++i) bsc_chipmunk_type(capture, segments[i], i % 2 ? "ice" : "grass");
}

static void buildThinGround(void)
{
    const Point points[] = {{6, 0}, {4, 0}, {0, 0}, {-4, 0}, {-6, 0}};
    Thing ball = ballAt("ball", Dynamic, 0, 5.5F, 0.15F);
    ball.velocity.y = -60;
    add(ball);
    makeTerrain(points, 5);
}

const Scene ownScenes[] = {{"post-step-callbacks", "", 40, 60, buildWelded, meddleAfterStep},
                           {"patchwork", "ball:ice,ball:grass", 150, 60, buildPatchwork, NULL},
                           {"door-not-reindexed", "", 90, 60, buildDoor, shutDoor},
                           {"thin-ground", "", 12, 60, buildThinGround, NULL},
                           {NULL, NULL, 0, 0, NULL, NULL}};

void openStage(int withAdapter)
{
    space = cpSpaceNew();
    cpSpaceSetGravity(space, vectorOf((Point){0, -10}));
    cpSpaceSetSleepTimeThreshold(space, 0.5);
    cpSpaceAddDefaultCollisionHandler(space)->beginFunc = countBegin;
    cpSpaceAddCollisionHandler(space, LedgeType, 0)->preSolveFunc = isAboveLedge;
    if (withAdapter) capture = bsc_open_chipmunk(NULL);
}

void stepWorld(float seconds)
{
    cpSpaceStep(space, seconds);
}

void sendWorld(void)
{
    bsc_chipmunk(capture, space);
}

void closeStage(void)
{
    bsc_close(capture);
    stepWorld(0.1F);
}

int beginCount(void)
{
    return begins;
}

void makeThing(int slot, const Thing* thing)
{
    const cpVect size = vectorOf(thing->size);
    const cpFloat radius = (cpFloat)thing->radius * PixelsPerMetre;
    const cpFloat moment = radius > 0 ? cpMomentForCircle(1, 0, radius, cpvzero) : cpMomentForBox(1, size.x, size.y);
    cpBody* body = cpBodyNew(1, thing->upright ? (cpFloat)INFINITY : moment);
    if (thing->kind != Dynamic)
        cpBodySetType(body, thing->kind == Static ? CP_BODY_TYPE_STATIC : CP_BODY_TYPE_KINEMATIC);
    cpBodySetPosition(body, vectorOf(thing->at));
    cpBodySetVelocity(body, vectorOf(thing->velocity));
    cpBodySetAngularVelocity(body, thing->spin);
    if (thing->weightless) cpBodySetVelocityUpdateFunc(body, ignoreGravity);
    cpShape* shape = radius > 0 ? cpCircleShapeNew(body, radius, cpvzero) : cpBoxShapeNew(body, size.x, size.y, 0);
    cpShapeSetFriction(shape, thing->slippery ? 0 : 0.7);
    cpShapeSetElasticity(shape, thing->bounce);
    cpShapeSetSensor(shape, thing->sensor != 0);
    cpShapeSetCollisionType(shape, thing->ledge ? LedgeType : 0);
    cpShapeSetFilter(shape, cpShapeFilterNew((cpGroup)thing->group, thing->category, ~thing->shunned));
    bsc_chipmunk_type(capture, shape, thing->type);
    shapes[slot] = shape;
    switchThing(slot, 1);
}

void makeTerrain(const Point* points, int count)
{
    for (int i = 0; i + 3 < count; ++i) {
        segments[i] =
            cpSegmentShapeNew(cpSpaceGetStaticBody(space), vectorOf(points[i + 1]), vectorOf(points[i + 2]), 3);
        cpSegmentShapeSetNeighbors(segments[i], vectorOf(points[i]), vectorOf(points[i + 3]));
        cpShapeSetFriction(segments[i], 0.7);
        bsc_chipmunk_type(capture, cpSpaceAddShape(space, segments[i]), "terrain");
    }
}

void destroyThing(int slot)
{
    cpBody* body = bodyIn(slot);
    switchThing(slot, 0);
    cpShapeFree(shapes[slot]);
    cpBodyFree(body);
    shapes[slot] = NULL;
}

void switchThing(int slot, int on)
{
    if (on == (cpShapeGetSpace(shapes[slot]) != NULL)) return;
    if (on) {
        cpSpaceAddBody(space, bodyIn(slot));
        cpSpaceAddShape(space, shapes[slot]);
    } else {
        cpSpaceRemoveShape(space, shapes[slot]);
        cpSpaceRemoveBody(space, bodyIn(slot));
    }
}

void placeThing(int slot, Point at)
{
    cpBodySetPosition(bodyIn(slot), vectorOf(at));
}

void pushThing(int slot, Point velocity)
{
    cpBodySetVelocity(bodyIn(slot), vectorOf(velocity));
}

void pinThings(int slot, int other, Point at)
{
    pins[pinCount] = cpSpaceAddConstraint(space, cpPivotJointNew(bodyIn(slot), bodyIn(other), vectorOf(at)));
    cpConstraintSetCollideBodies(pins[pinCount++], cpFalse);
}

int exists(int slot)
{
    return shapes[slot] != NULL;
}

Point placeOf(int slot)
{
    return pointOf(cpBodyGetPosition(bodyIn(slot)));
}

Point velocityOf(int slot)
{
    return pointOf(cpBodyGetVelocity(bodyIn(slot)));
}
