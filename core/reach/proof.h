#pragma once

#include "core/reach/move_graph.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// Plays the routes that a search has found, since it made them in pieces. Returns for each target a route that
/// really touches it, or nothing. Returns no list at all if it is cancelled.
std::optional<std::vector<std::optional<Route>>> proveRoutes(const StillLevel& level, const MoveGraph& graph,
                                                             const Progress& progress);

}  // namespace broadscope
