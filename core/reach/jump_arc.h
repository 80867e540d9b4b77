#pragma once

#include "core/level/level.h"

namespace broadscope {

/// The way that a player's feet take in a running jump to the right, from where they leave the ground.
struct JumpArc {
    std::vector<Vec2> points;  ///< One for each frame, until it is as far below its start as it can jump above.
    float height = 0;
    float distance = 0;  ///< How far it has come when it is back at the height of its start.
};

/// Plays the level's platform player's jumps in an empty world. Returns the full jump, then the shortest if that
/// differs, and then the longest with its extra jumps. Returns none if there is no such player, or it cannot jump.
std::vector<JumpArc> jumpArcsOf(const Level& level);

}  // namespace broadscope
