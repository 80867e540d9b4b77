#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Whether the pair met side on, rather than corner to corner or from inside. Those are resolved first: a box that
/// slides over a seam is then already lifted clear of the next floor box, and does not trip on it.
bool metSideOn(const SimulationState& sim, const Pair& pair);

/// Moves the two objects of a pair out of each other, by the side that they came from. They stop, or with `bounce`
/// rebound. Only what is on the move gives way, and never a static or kinematic body.
void pushApart(SimulationState& sim, const Pair& pair, bool bounce);

}  // namespace broadscope
