#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Sends back each player that touches a hazard. So is one that falls into a pit, and one that leaves an open world if
/// its type has the role of player.
void sendPlayersBack(SimulationState& sim);

}  // namespace broadscope
