#pragma once

#include "core/base/random.h"
#include "core/contacts/collision_world.h"
#include "core/physics/box2d_tree.h"

#include <set>

namespace broadscope::test {

using PairSet = std::set<std::pair<ObjectId, ObjectId>>;

/// Every pair by the definition, in whole-number arithmetic that shares nothing with the engine's tests.
/// Coordinates must be multiples of a quarter pixel.
PairSet referencePairs(const Scene& scene);

/// A seeded scene, and seeded mischief to do to it. Worlds with the same seed get the same of both.
class RandomWorld {
public:
    RandomWorld(std::uint64_t seed, Edges edges, BroadPhaseSettings settings);

    /// Spawns, destroys, jumps, resizes, retypes, stops and starts objects, and edits the matrix.
    void meddle();

    /// Changes strategy, rung, node size and filters.
    void retune();

    CollisionWorld world{{}, {}, makeAnyBroadPhase};

private:
    static constexpr std::uint32_t typeCount = 4;

    float quarters(int least, int most);
    Vec2 somewhere();
    Vec2 someSize();
    Vec2 someVelocity();
    TypeId someType() { return typeAt(m_random.below(typeCount)); }
    float someCellSize();
    void spawn();

    Random m_random;
    std::vector<ObjectId> m_ids;
};

}  // namespace broadscope::test
