// Plays the scenes on Box2D 2.4.
#include "stage.h"

#include "broadscope_box2d.h"

#include <array>

namespace {

struct Listener : b2ContactListener {
    int begins = 0;

    void BeginContact(b2Contact* /*contact*/) override { ++begins; }

    void PreSolve(b2Contact* contact, const b2Manifold* /*oldManifold*/) override
    {
        b2Body* ledge = contact->GetFixtureA()->GetBody();
        b2Body* other = contact->GetFixtureB()->GetBody();
        if (other->GetUserData().pointer != 0) std::swap(ledge, other);
        if (ledge->GetUserData().pointer != 0 && other->GetPosition().y < ledge->GetPosition().y + 0.55F)
            contact->SetEnabled(false);
    }
};

/// Lets the player through every dynamic body.
struct GhostFilter : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override
    {
        return a->GetBody()->GetType() != b->GetBody()->GetType();
    }
};

b2World world({0, -10});
Listener listener;
GhostFilter ghostFilter;
std::array<b2Body*, MostThings> bodies{};
bsc_capture* capture = nullptr;

b2Vec2 vectorOf(Point point)
{
    return {point.x, point.y};
}

b2Body*& bodyIn(int slot)
{
    return bodies.at(static_cast<std::size_t>(slot));
}

b2Body* makeGround(const char* type)
{
    const b2BodyDef definition;
    b2Body* body = world.CreateBody(&definition);
    bsc_box2d_type(capture, body, type);
    return body;
}

void buildFiltered()
{
    world.SetContactFilter(&ghostFilter);
    addPlayer();
    add(boxAt("crate", Dynamic, 0, 0.52F, 1, 1));
    addGround();
}

/// A heavy ball sinks into a floor of edges, whose ghost vertices hand it from one to the next.
void buildEdges()
{
    Thing ball = ballAt("ball", Dynamic, -4, 0.3F, 0.5F);
    ball.velocity = {4, 0};
    add(ball);
    b2Body* floor = makeGround("floor");
    for (int i = -6; i < 6; ++i) {
        const auto x = static_cast<float>(i);
        b2EdgeShape edge;
        edge.SetOneSided({x + 2, 0}, {x + 1, 0}, {x, 0}, {x - 1, 0});
        floor->CreateFixture(&edge, 0);
    }
}

void sinkBall(int frame)
{
    if (frame % 3 == 0) placeThing(0, {placeOf(0).x, 0.35F});
}

/// The game swaps its listener in and out while the adapter is attached.
void swapListener(int frame)
{
    walk(frame);
    world.SetContactListener(frame % 7 == 3 ? nullptr : &listener);
}

void buildCrates()
{
    addPlayer();
    for (int i = 0; i < 3; ++i) add(boxAt("crate", Dynamic, 1.5F * static_cast<float>(i) - 2, 0.6F, 0.7F, 0.7F));
    addGround();
}

}  // namespace

const Scene ownScenes[] = {{"contact-filter", "", 90, 60, buildFiltered, walk},
                           {"ghost-vertices", "ball:floor", 90, 60, buildEdges, sinkBall},
                           {"swapped-listener", "player:crate", 90, 60, buildCrates, swapListener},
                           {}};

void openStage(int withAdapter)
{
    if (withAdapter != 0) capture = bsc_open_box2d(nullptr);
    world.SetContactListener(&listener);
}

void stepWorld(float seconds)
{
    world.Step(seconds, 8, 3);
}

void sendWorld()
{
    bsc_box2d(capture, world);
}

void closeStage()
{
    bsc_close(capture);
    stepWorld(0.1F);
    while (world.GetBodyList() != nullptr) world.DestroyBody(world.GetBodyList());
}

int beginCount()
{
    return listener.begins;
}

void makeThing(int slot, const Thing* thing)
{
    b2BodyDef body;
    body.type = std::array{b2_staticBody, b2_kinematicBody, b2_dynamicBody}.at(thing->kind);
    body.position = vectorOf(thing->at);
    body.linearVelocity = vectorOf(thing->velocity);
    body.angularVelocity = thing->spin;
    body.bullet = thing->bullet != 0;
    body.gravityScale = thing->weightless != 0 ? 0 : 1;
    body.fixedRotation = thing->upright != 0;
    body.userData.pointer = thing->ledge != 0 ? 1 : 0;
    b2CircleShape circle;
    circle.m_radius = thing->radius;
    b2PolygonShape box;
    box.SetAsBox(thing->size.x / 2, thing->size.y / 2);
    b2FixtureDef fixture;
    fixture.shape = thing->radius > 0 ? static_cast<b2Shape*>(&circle) : &box;
    fixture.density = 1;
    fixture.friction = thing->slippery != 0 ? 0 : 0.6F;
    fixture.restitution = thing->bounce;
    fixture.isSensor = thing->sensor != 0;
    fixture.filter.categoryBits = static_cast<uint16>(thing->category);
    fixture.filter.maskBits = static_cast<uint16>(~thing->shunned);
    fixture.filter.groupIndex = static_cast<int16>(-thing->group);
    bodyIn(slot) = world.CreateBody(&body);
    bodyIn(slot)->CreateFixture(&fixture);
    bsc_box2d_type(capture, bodyIn(slot), thing->type);
}

void makeTerrain(const Point* points, int count)
{
    std::vector<b2Vec2> vertices(static_cast<std::size_t>(count));
    std::transform(points, points + count, vertices.begin(), vectorOf);
    b2ChainShape chain;
    chain.CreateChain(&vertices[1], count - 2, vertices.front(), vertices.back());
    makeGround("terrain")->CreateFixture(&chain, 0);
}

void destroyThing(int slot)
{
    world.DestroyBody(bodyIn(slot));
    bodyIn(slot) = nullptr;
}

void switchThing(int slot, int on)
{
    bodyIn(slot)->SetEnabled(on != 0);
}

void placeThing(int slot, Point at)
{
    bodyIn(slot)->SetTransform(vectorOf(at), bodyIn(slot)->GetAngle());
    bodyIn(slot)->SetAwake(true);
}

void pushThing(int slot, Point velocity)
{
    bodyIn(slot)->SetLinearVelocity(vectorOf(velocity));
}

void pinThings(int slot, int other, Point at)
{
    b2RevoluteJointDef joint;
    joint.Initialize(bodyIn(slot), bodyIn(other), vectorOf(at));
    world.CreateJoint(&joint);
}

int exists(int slot)
{
    return bodyIn(slot) != nullptr ? 1 : 0;
}

Point placeOf(int slot)
{
    return {bodyIn(slot)->GetPosition().x, bodyIn(slot)->GetPosition().y};
}

Point velocityOf(int slot)
{
    return {bodyIn(slot)->GetLinearVelocity().x, bodyIn(slot)->GetLinearVelocity().y};
}
