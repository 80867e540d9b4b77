#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Returns the shape that `visitor` meets when it runs into an object, on the visitor's side of any seam. That is the
/// object's true shape or its box, except that a platform player also meets the outline of a plain box. With
/// `moving`, the shape has this step's path.
shapes::PlacedShape surfaceOf(SimulationState& sim, ObjectId object, ObjectId visitor, bool moving);

/// Returns true if `surfaceOf` gives more than a plain box.
bool hasSurface(SimulationState& sim, ObjectId object, ObjectId visitor);

/// Returns the velocity of an object at a point on it, which counts its spin.
Vec2 velocityAt(const SimulationState& sim, ObjectId object, Vec2 point);

/// Returns true if the object holds only what comes down on it from above.
bool isOneWay(const SimulationState& sim, ObjectId object);

bool isPlatformPlayer(const SimulationState& sim, ObjectId object);

}  // namespace broadscope
