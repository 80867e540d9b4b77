#pragma once

#include "core/physics/body.h"

#include <box2d/box2d.h>

namespace broadscope {

/// Gives a body the fixtures for a true shape, about the body's origin. Box2D 2.4 has only circles, edges and convex
/// polygons of up to eight corners, so each piece becomes as many of those as it needs.
void addShapeFixtures(b2Body& body, const shapes::Collider& collider, float friction);

/// Returns the corners of one fixture in the world, in pixels. A circle is given as a polygon.
std::vector<Vec2> cornersOf(const b2Fixture& fixture);

}  // namespace broadscope
