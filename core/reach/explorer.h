#pragma once

#include "core/base/progress.h"
#include "core/reach/move_graph.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// The search stops after this many simulated frames, which take about 20 seconds.
constexpr std::size_t mostFramesExplored = 8'000'000;

/// Tries the keys from every state that the player can get into, with the real controller. States that are nearly the
/// same count as one. Returns nothing if it is cancelled.
std::optional<MoveGraph> explore(const StillLevel& level, const Progress& progress,
                                 std::size_t mostFrames = mostFramesExplored);

}  // namespace broadscope
