#pragma once

#include "core/geometry/shape.h"

#include <box2d/box2d.h>

namespace broadscope {

/// Gives a body the fixtures for a shape of this size. A convex one of up to eight corners is a polygon. Any other is a
/// chain of edges on a body that is not dynamic; on one that is, it is the nearest such polygon, because edges have no
/// mass and pass through each other.
void addFixtures(b2Body& body, const Shape& shape, Vec2 size, float friction);

/// Returns the corners of a body's fixtures in the world, in pixels. An open line is listed there and back.
std::vector<Vec2> cornersOf(const b2Body& body, bool closed);

}  // namespace broadscope
