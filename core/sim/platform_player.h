#pragma once

#include "core/level/inputs.h"
#include "core/sim/simulation_state.h"

namespace broadscope {

/// Returns a platform player's velocity for this step. The up key jumps, and climbs a ladder.
Vec2 runAndJump(SimulationState& sim, Actor& player, Buttons buttons);

/// Returns the velocity of what the player stands on, or nothing if it stands on nothing. Slopes and ladders are not
/// counted.
std::optional<Vec2> groundUnder(const SimulationState& sim, const Actor& player);

}  // namespace broadscope
