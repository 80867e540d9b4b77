#pragma once

#include "core/contacts/collision_world.h"
#include "core/frame/setback.h"
#include "core/level/level.h"
#include "core/level/roles.h"
#include "core/physics/box2d_tree.h"
#include "core/sim/actor_registry.h"

namespace broadscope {

/// The state that the phases of a step share. Each member is built on those above it.
struct SimulationState {
    explicit SimulationState(Level start)
        : level(std::move(start)), world(level.setup.space, level.setup.broadPhase, makeAnyBroadPhase)
    {}
    SimulationState(const SimulationState&) = delete;
    SimulationState& operator=(const SimulationState&) = delete;

    Level level;
    Setup rules = withRoleReactions(level);  ///< The setup as it is played.
    CollisionWorld world;
    PhysicsWorld physics{world.objects()};
    BulletPools bulletPools{world.objects()};
    ActorRegistry actors{world.objects(), physics};
    std::shared_ptr<const Names> names;
    FrameNumber frame = 0;
    /// Where solid objects have pushed on each other since pairs were last found. It is kept only for an observer.
    std::optional<std::vector<SolidContact>> pushes;
    std::shared_ptr<const Setbacks> setbacks;
    TypeSet ladders;

    [[nodiscard]] const Setup& setup() const { return rules; }
    [[nodiscard]] ObjectStore& objects() { return world.objects(); }
    [[nodiscard]] const ObjectStore& objects() const { return world.objects(); }
};

}  // namespace broadscope
