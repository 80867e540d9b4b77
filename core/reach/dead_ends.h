#pragma once

#include "core/reach/move_graph.h"
#include "core/reach/still_level.h"

/// Finds the places from which the player does not come back.
namespace broadscope {

/// Returns for each state whether it is trapped: no moves lead from it to the start, a door or a goal.
std::vector<bool> trappedStates(const StillLevel& level, const MoveGraph& graph);

/// Returns one finding for each connected group of trapped states.
std::vector<ReachFinding> findTraps(const MoveGraph& graph, const std::vector<bool>& trapped);

/// Returns one finding for each stretch of the world's edge by which the player leaves it.
std::vector<ReachFinding> findFalls(const StillLevel& level, const MoveGraph& graph);

/// Returns a place as "(12, 340)".
std::string placeText(Vec2 point);

}  // namespace broadscope
