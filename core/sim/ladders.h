#pragma once

#include "core/level/inputs.h"
#include "core/sim/simulation_state.h"

namespace broadscope {

/// What a ladder does to a platform player's next step.
struct LadderStep {
    float climb = 0;     ///< The vertical speed. It is negative going up.
    bool atTop = false;  ///< The player stands on the ladder's top, and can jump from there.
};

/// Lets a player take hold of a ladder with the up or down key, climb it, and stand on its top. Returns nothing if no
/// ladder holds the player. Climbing down also takes it through a one-way platform.
std::optional<LadderStep> useLadders(SimulationState& sim, Actor& player, Buttons buttons, bool onGround);

}  // namespace broadscope
