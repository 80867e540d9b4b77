#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Returns when to resolve a pair, among those of one step: the lowest goes first. Boxes that met side on come before
/// those that met corner to corner, and shapes go by their time of impact. So whatever slides over a seam is already
/// lifted clear of the next floor tile, and does not trip on it.
float pushOrderOf(SimulationState& sim, const Pair& pair);

/// Returns true if one of the pair is one-way, and the other has not come down on it from above.
bool passesOneWay(SimulationState& sim, const Pair& pair);

/// Moves the two objects of a pair out of each other, by the side that they came from. They stop, or with `bounce`
/// rebound. Only what is on the move gives way, and never a static or kinematic body. See `surfaceOf` for what each
/// counts as.
void pushApart(SimulationState& sim, const Pair& pair, bool bounce);

}  // namespace broadscope
