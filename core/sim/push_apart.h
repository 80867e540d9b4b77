#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Returns true if the pair met side on, and not corner to corner or from inside. Such pairs are resolved first, so a
/// box that slides over a seam is already lifted clear of the next floor box, and does not trip on it.
bool metSideOn(const SimulationState& sim, const Pair& pair);

/// Moves the two objects of a pair out of each other, by the side that they came from. They stop, or with `bounce`
/// rebound. Only what is on the move gives way, and never a static or kinematic body. Objects count as their boxes,
/// except that a platform player meets an obstacle's outline.
void pushApart(SimulationState& sim, const Pair& pair, bool bounce);

}  // namespace broadscope
