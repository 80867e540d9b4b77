#pragma once

#include "core/level/level.h"

#include <string_view>

namespace broadscope {

constexpr std::string_view levelFormatName = "broadscope-level";
/// The newest version that can be read.
constexpr int levelFormatVersion = 2;

/// Returns the lowest version that holds a level and its recording, which is the one to write.
int lowestVersionFor(const Level& level);

// The keys that version 2 added. In version 1 they are unknown keys, with no effect.
constexpr auto objectKeysOfVersion2 = nameList("shape", "at", "angle", "radians", "spin", "oneWay", "guessed");
constexpr auto weaponKeysOfVersion2 = nameList("shape");
constexpr auto typeKeysOfVersion2 = nameList("role");
constexpr auto behaviourKeysOfVersion2 = nameList("via", "acceleration", "timeToTop", "jumpRelease", "airControl",
                                                  "coyoteFrames", "extraJumps", "fallSpeed");
constexpr auto sourceKeysOfVersion2 = nameList("leadsTo", "arrivesAt");
constexpr auto worldKeysOfVersion2 = nameList("pits", "exits", "hiddenLayers", "testBudget");
constexpr auto importKeysOfVersion2 = nameList("view", "tiles", "start");

}  // namespace broadscope
