#pragma once

#include "core/reach/reach.h"

namespace broadscope {

/// A saved run that plays a route.
struct RouteRun {
    Level level;
    bool isStilled = false;  ///< Something that moves would get in the way, so such things are stopped or left out.
};

/// Returns the level with a route as its recording. It plays that first, to see whether anything gets in the way: the
/// player must touch `target`, or with none, keep to the course that it takes when nothing else moves.
RouteRun runOfRoute(const Level& level, const Reach& reach, const Route& route, std::optional<Key> target = {});

/// Returns true if a run's player touches this object by the end of its recording.
bool runGetsTo(const Level& run, Key target);

}  // namespace broadscope
