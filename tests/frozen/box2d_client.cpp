// Frozen: never edit this file. See README.md.
// A Box2D game in which a crate falls onto the ground.
#include "broadscope_box2d.h"

#include <box2d/box2d.h>

static void addBox(b2World& world, b2BodyType type, float y, float halfWidth)
{
    b2BodyDef body;
    body.type = type;
    body.position.Set(0, y);
    b2PolygonShape shape;
    shape.SetAsBox(halfWidth, 0.5F);
    world.CreateBody(&body)->CreateFixture(&shape, 1);
}

int main(int argc, char** argv)
{
    b2World world(b2Vec2(0, -10));
    addBox(world, b2_staticBody, 0, 10);
    addBox(world, b2_dynamicBody, 2, 0.5F);

    bsc_capture* capture = bsc_open_box2d(argv[argc - 1], 16, true);
    for (int frame = 0; frame < 60; ++frame) {
        world.Step(1.0F / 60, 8, 3);
        bsc_box2d(capture, world);
    }
    bsc_close(capture);
}
