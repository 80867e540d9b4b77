#pragma once

#include "core/contacts/collision_world.h"
#include "core/level/level.h"
#include "core/physics/box2d_tree.h"
#include "core/sim/cast.h"

namespace broadscope {

/// The state that the phases of a step share. Each member is built on those above it.
struct Stage {
    explicit Stage(Level start)
        : level(std::move(start)), world(level.setup.space, level.setup.broadPhase, makeAnyBroadPhase)
    {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    Level level;
    CollisionWorld world;
    PhysicsWorld physics{world.objects()};
    Armoury armoury{world.objects()};
    Cast cast{world.objects(), physics};
    std::shared_ptr<const Names> names;
    FrameNumber frame = 0;

    [[nodiscard]] const Setup& setup() const { return level.setup; }
    [[nodiscard]] ObjectStore& objects() { return world.objects(); }
    [[nodiscard]] const ObjectStore& objects() const { return world.objects(); }
};

}  // namespace broadscope
