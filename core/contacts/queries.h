#pragma once

#include "core/contacts/collision_world.h"

namespace broadscope {

// Each query looks at the active objects as they are now, whether their types interact or not, and gives the same hits
// with every strategy. In a wrapping world it continues across the seams. It throws `std::invalid_argument` for a
// number that is not finite, a negative size, or a query more than 64 times as long as a wrapping world.

struct RayQueryResult {
    struct Hit : shapes::RayHit {
        ObjectId id;
    };

    std::vector<Hit> hits;  ///< The nearest comes first.
    Count visited = 0;      ///< How many objects the strategy looked at.
};

struct AreaQueryResult {
    std::vector<ObjectId> hits;  ///< In the order of their slots.
    Count visited = 0;           ///< How many objects the strategy looked at.
};

/// Returns where the ray first meets each object. It does not hit a shape that it starts inside.
RayQueryResult queryRay(const CollisionWorld& world, Vec2 from, Vec2 to, const TypeSet& types = TypeSet::all());

/// These return the objects that overlap a point, a box, a circle or any shape. Touching is no overlap.
AreaQueryResult queryPoint(const CollisionWorld& world, Vec2 point, const TypeSet& types = TypeSet::all());
AreaQueryResult queryBox(const CollisionWorld& world, const Box& box, const TypeSet& types = TypeSet::all());
AreaQueryResult queryCircle(const CollisionWorld& world, Vec2 centre, float radius,
                            const TypeSet& types = TypeSet::all());
AreaQueryResult queryShape(const CollisionWorld& world, const shapes::Collider& collider, shapes::Pose pose,
                           const TypeSet& types = TypeSet::all());

}  // namespace broadscope
