/* Plays the scenes on Box2D 3.1. */
#include "stage.h"

#include "broadscope_box2d3.h"

static b2WorldId world;
static b2BodyId bodies[MostThings];
static bsc_capture* capture;
static int begins;

static b2Vec2 vectorOf(Point point)
{
    return (b2Vec2){point.x, point.y};
}

static b2ShapeId shapeIn(int slot)
{
    b2ShapeId shape;
    b2Body_GetShapes(bodies[slot], &shape, 1);
    return shape;
}

/* Box2D copies 31 bytes of a name, however short it is. */
static b2BodyId makeBody(const b2BodyDef* definition, const char* type)
{
    char name[32] = {0};
    const b2BodyId body = b2CreateBody(world, definition);
    snprintf(name, sizeof name, "%s", type);
    b2Body_SetName(body, name);
    return body;
}

static bool isAboveLedge(b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context)
{
    const float rise = b2Body_GetPosition(b2Shape_GetBody(b)).y - b2Body_GetPosition(b2Shape_GetBody(a)).y;
    (void)manifold;
    (void)context;
    return (b2Shape_ArePreSolveEventsEnabled(a) ? rise : -rise) > 0.55F;
}

static bool differInKind(b2ShapeId a, b2ShapeId b, void* context)
{
    (void)context;
    return b2Body_GetType(b2Shape_GetBody(a)) != b2Body_GetType(b2Shape_GetBody(b));
}

static void buildFiltered(void)
{
    b2World_SetCustomFilterCallback(world, differInKind, NULL);
    bsc_box2d3_filter(capture, differInKind, NULL);
    addPlayer();
    add(boxAt("crate", Dynamic, 0, 0.52F, 1, 1));
    addGround();
}

static void addSensor(const char* type)
{
    Thing sensor = boxAt(type, Static, 0, 0.6F, 0.2F, 1);
    sensor.sensor = 1;
    add(sensor);
}

static void buildUnseenVisitor(void)
{
    addPlayer();
    b2Shape_EnableSensorEvents(shapeIn(0), false);
    addSensor("coin");
    addGround();
}

static void buildSilentSensor(void)
{
    addPlayer();
    addSensor("coin");
    b2Shape_EnableSensorEvents(shapeIn(1), false);
    addGround();
}

/* A bullet without sensor events leaps over a trigger that was never meant to see it. */
static void buildTrigger(void)
{
    Thing bullet = ballAt("bullet", Dynamic, -6.5F, 0.6F, 0.1F);
    bullet.weightless = 1;
    bullet.velocity.x = 60;
    b2Shape_EnableSensorEvents(shapeIn(add(bullet)), false);
    addSensor("trigger");
    for (int i = 0; i < 3; ++i) add(boxAt("crate", Dynamic, (float)i, 5, 0.5F, 0.5F));
}

/* The door's id has been used many times before the adapter first sees it, and no query finds it. */
static void buildWornDoor(void)
{
    const b2BodyDef definition = b2DefaultBodyDef();
    addPlayer();
    addGround();
    for (int i = 0; i < 3000; ++i) b2DestroyBody(b2CreateBody(world, &definition));
    switchThing(add(boxAt("door", Static, 0, 1.1F, 0.4F, 2)), 0);
}

const Scene ownScenes[] = {{"custom-filter", "", 90, 60, buildFiltered, walk},
                           {"trigger", "", 15, 60, buildTrigger, NULL},
                           {"unseen-visitor", "player:coin", 90, 60, buildUnseenVisitor, walk},
                           {"silent-sensor", "player:coin", 90, 60, buildSilentSensor, walk},
                           {"door-with-a-worn-id", "player:door", 90, 60, buildWornDoor, walk},
                           {NULL, NULL, 0, 0, NULL, NULL}};

void openStage(int withAdapter)
{
    const b2WorldDef definition = b2DefaultWorldDef();
    world = b2CreateWorld(&definition);
    b2World_SetPreSolveCallback(world, isAboveLedge, NULL);
    if (withAdapter) capture = bsc_open_box2d3(NULL);
}

void stepWorld(float seconds)
{
    b2World_Step(world, seconds, 4);
}

void sendWorld(void)
{
    bsc_box2d3(capture, world);
    begins += b2World_GetContactEvents(world).beginCount + b2World_GetSensorEvents(world).beginCount;
}

void closeStage(void)
{
    bsc_close(capture);
    stepWorld(0.1F);
    b2DestroyWorld(world);
}

int beginCount(void)
{
    return begins;
}

void makeThing(int slot, const Thing* thing)
{
    const b2BodyType types[] = {b2_staticBody, b2_kinematicBody, b2_dynamicBody};
    b2BodyDef body = b2DefaultBodyDef();
    body.type = types[thing->kind];
    body.position = vectorOf(thing->at);
    body.linearVelocity = vectorOf(thing->velocity);
    body.angularVelocity = thing->spin;
    body.isBullet = thing->bullet;
    body.gravityScale = thing->weightless ? 0 : 1;
    body.fixedRotation = thing->upright;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = thing->slippery ? 0 : 0.6F;
    shape.material.restitution = thing->bounce;
    shape.isSensor = thing->sensor;
    shape.enableSensorEvents = shape.enableContactEvents = true;
    shape.enablePreSolveEvents = thing->ledge;
    shape.filter = (b2Filter){thing->category, ~(uint64_t)thing->shunned, -thing->group};
    bodies[slot] = makeBody(&body, thing->type);
    if (thing->radius > 0) {
        b2CreateCircleShape(bodies[slot], &shape, &(b2Circle){{0, 0}, thing->radius});
    } else {
        const b2Polygon box = b2MakeBox(thing->size.x / 2, thing->size.y / 2);
        b2CreatePolygonShape(bodies[slot], &shape, &box);
    }
}

void makeTerrain(const Point* points, int count)
{
    b2Vec2 vertices[64];
    const b2BodyDef body = b2DefaultBodyDef();
    b2ChainDef chain = b2DefaultChainDef();
    for (int i = 0; i < count; ++i) vertices[i] = vectorOf(points[i]);
    chain.points = vertices;
    chain.count = count;
    b2CreateChain(makeBody(&body, "terrain"), &chain);
}

void destroyThing(int slot)
{
    b2DestroyBody(bodies[slot]);
}

void switchThing(int slot, int on)
{
    (on ? b2Body_Enable : b2Body_Disable)(bodies[slot]);
}

void placeThing(int slot, Point at)
{
    b2Body_SetTransform(bodies[slot], vectorOf(at), b2Body_GetRotation(bodies[slot]));
    b2Body_SetAwake(bodies[slot], true);
}

void pushThing(int slot, Point velocity)
{
    b2Body_SetLinearVelocity(bodies[slot], vectorOf(velocity));
}

void pinThings(int slot, int other, Point at)
{
    b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
    joint.bodyIdA = bodies[slot];
    joint.bodyIdB = bodies[other];
    joint.localAnchorA = b2Body_GetLocalPoint(bodies[slot], vectorOf(at));
    joint.localAnchorB = b2Body_GetLocalPoint(bodies[other], vectorOf(at));
    b2CreateRevoluteJoint(world, &joint);
}

int exists(int slot)
{
    return b2Body_IsValid(bodies[slot]);
}

Point placeOf(int slot)
{
    return (Point){b2Body_GetPosition(bodies[slot]).x, b2Body_GetPosition(bodies[slot]).y};
}

Point velocityOf(int slot)
{
    return (Point){b2Body_GetLinearVelocity(bodies[slot]).x, b2Body_GetLinearVelocity(bodies[slot]).y};
}
