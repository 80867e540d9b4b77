// A player runs through a row of coins and collects them.

#include "core/contacts/collision_world.h"

#include <iostream>

using namespace broadscope;

int main()
{
    const TypeId player = typeAt(0);
    const TypeId coin = typeAt(1);
    CollisionWorld world;
    world.setInteraction({player, coin}, true);

    const ObjectId hero = world.objects().create({.type = player, .box = {0, 0, 16, 24}, .velocity = {120, 0}});
    for (const float x : {40.0F, 80.0F, 120.0F}) world.objects().create({.type = coin, .box = {x, 8, 8, 8}});

    int coins = 0;
    for (int frame = 1; frame <= 60; ++frame) {
        world.step();
        for (const Pair& pair : world.contacts().begun()) {
            world.objects().destroy(pair.a == hero ? pair.b : pair.a);
            std::cout << "coin " << ++coins << " on frame " << frame << '\n';
        }
    }
}
