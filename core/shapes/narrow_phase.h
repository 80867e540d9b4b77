#pragma once

#include "core/shapes/placed_shape.h"

namespace broadscope::shapes {

/// How two shapes touch. If they have several pieces, it is the contact of the two pieces that are deepest.
struct Contact {
    Vec2 normal;      ///< The unit vector from the first shape toward the second.
    float depth = 0;  ///< How far to move the second along the normal to part them. It is negative for a gap.
    float time = 1;   ///< When in the step they touch like this, from 0 to 1.
    std::array<Vec2, 2> points;  ///< Each is halfway between the two surfaces.
    std::size_t pointCount = 0;  ///< 1 or 2.
};

struct RayHit {
    float fraction = 0;  ///< How far along the ray, from 0 to 1.
    Vec2 point;
    Vec2 normal;  ///< The unit vector out of the shape.
};

/// Returns true if the shapes overlap at the end of the step. Touching is no overlap.
bool overlaps(const PlacedShape& a, const PlacedShape& b);

/// Returns their contact at the end of the step, or nothing if they do not overlap then.
std::optional<Contact> contactBetween(const PlacedShape& a, const PlacedShape& b);

/// Returns where they are nearest at the end of the step, whether they overlap or not.
Contact nearestApproach(const PlacedShape& a, const PlacedShape& b);

/// While a shape turns, an overlap that is never deeper than this many pixels may be missed. For a corner that
/// swings more than 500 pixels in one step, the tolerance is a hundred-thousandth of that swing.
constexpr double turningTolerance = 0.005;

/// Returns their contact at the time of impact: the first moment of the step at which they overlap, if there is one.
std::optional<Contact> firstImpact(const PlacedShape& a, const PlacedShape& b);

/// Returns where a ray first meets the shape. A ray does not hit a shape that it starts inside.
std::optional<RayHit> castRay(const PlacedShape& shape, Vec2 from, Vec2 to);

}  // namespace broadscope::shapes
