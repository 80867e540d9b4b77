#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// How the slopes near a platform player change its next step.
struct SlopeStep {
    float run = 0;  ///< The speed at which it may run, which is less than it wanted if the way is too steep.
    /// The velocity of the slope that it stands on, or nothing if it stands on none.
    std::optional<Vec2> ground;
    float climb = 0;  ///< The vertical speed that keeps it on that slope. It is negative uphill.
};

/// Looks at the ground under a platform player and where it is about to step. So the player keeps its speed uphill,
/// does not hop downhill, and does not slide when it stands. Among plain boxes it changes nothing, unless the
/// player `isCarried` up or down by one.
SlopeStep followSlopes(SimulationState& sim, const Actor& player, float run, bool isCarried);

}  // namespace broadscope
