#pragma once

#include "core/level/inputs.h"
#include "core/sim/simulation_state.h"

namespace broadscope {

/// Lets every behaviour choose its object's velocity for this step. Nothing moves yet, so the order does not matter.
void steerActors(SimulationState& sim, Buttons buttons);

}  // namespace broadscope
