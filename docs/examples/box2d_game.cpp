// Crates and balls tumble into a Box2D pit, under a paddle and a hanging chain. It has no window of its own.
//
//     c++ box2d_game.cpp -I ../../core/capture/client -lbox2d -o box2d_game
//     ./box2d_game                  live, to `broadscope --listen`
//     ./box2d_game pit.bstrace 600  600 frames to a file

#include <box2d/box2d.h>

#include <array>
#include <broadscope_box2d.h>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

namespace {

b2Body* addBody(b2World& world, b2BodyType type, b2Vec2 position, const b2Shape& shape, b2Filter filter = {})
{
    b2BodyDef body;
    body.type = type;
    body.position = position;
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.restitution = 0.4F;
    fixture.filter = filter;
    return world.CreateBody(&body)->CreateFixture(&fixture)->GetBody();
}

b2PolygonShape rectangle(float width, float height)
{
    b2PolygonShape shape;
    shape.SetAsBox(width / 2, height / 2);
    return shape;
}

void buildPit(b2World& world)
{
    const std::array<b2Vec2, 5> rim{{{-10, 14}, {10, 14}, {10, 1}, {0, 0}, {-10, 1}}};
    b2ChainShape walls;
    walls.CreateLoop(rim.data(), rim.size());
    b2Body* last = addBody(world, b2_staticBody, {0, 0}, walls);
    addBody(world, b2_kinematicBody, {0, 3}, rectangle(4, 0.4F))->SetAngularVelocity(1);

    // Neighbouring links overlap, and their joints keep them from colliding.
    for (int link = 0; link < 6; ++link) {
        const float x = -6 + static_cast<float>(link);
        b2Body* next = addBody(world, b2_dynamicBody, {x + 0.5F, 13}, rectangle(1.2F, 0.2F));
        b2RevoluteJointDef joint;
        joint.Initialize(last, next, {x, 13});
        world.CreateJoint(&joint);
        last = next;
    }
}

void dropSomething(b2World& world, int count)
{
    const b2Vec2 position(static_cast<float>(count * 7 % 15 - 7), 12);
    b2CircleShape ball;
    ball.m_radius = 0.4F;
    // Balls go through each other.
    b2Filter ballFilter;
    ballFilter.categoryBits = 2;
    ballFilter.maskBits = 1;
    if (count % 2 == 0) addBody(world, b2_dynamicBody, position, ball, ballFilter);
    if (count % 2 == 1) addBody(world, b2_dynamicBody, position, rectangle(0.9F, 0.9F))->CreateFixture(&ball, 1);
}

}  // namespace

int main(int argc, char** argv)
{
    const char* target = argc > 1 ? argv[1] : nullptr;
    const long frames = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 3600;
    const bool live = target == nullptr || std::strncmp(target, "tcp:", 4) == 0;

    b2World world({0, -10});
    buildPit(world);
    bsc_capture* capture = bsc_open_box2d(target);
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % 10 == 0 && frame < 900) dropSomething(world, frame / 10);
        world.Step(1.0F / 60, 8, 3);
        bsc_box2d(capture, world);
        if (live) std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    bsc_close(capture);
}
