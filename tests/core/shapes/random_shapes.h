#pragma once

#include "core/base/random.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope::test {

/// A shape together with the description that it was made from, which the reference below reads instead of its pieces.
struct DescribedShape {
    shapes::Collider collider;
    std::vector<Vec2> points;
    float radius = 0;
    bool hasInside = false;
};

/// Returns a circle, capsule, rect, sliver, concave polygon or chain, up to about `size` from its origin. Some have
/// repeated corners, or corners on a straight side.
DescribedShape randomShape(Random& random, float size);

/// Returns a pose within `spread` of the origin. One in three is at a multiple of 90 degrees, so edges are parallel.
shapes::Pose randomPose(Random& random, float spread);

/// Returns the gap between two shapes, or a number that is not above 0 if they touch or overlap. It asks Box2D for the
/// distance between each two edges, and so shares no code or method with the engine.
float referenceGap(const DescribedShape& a, shapes::Pose poseOfA, const DescribedShape& b, shapes::Pose poseOfB);

}  // namespace broadscope::test
