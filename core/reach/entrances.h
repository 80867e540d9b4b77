#pragma once

#include "core/base/progress.h"
#include "core/reach/reach.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// Returns for each target whether the player could touch it if it came in from another level, by an edge or a door
/// that lies outside `reached`. Returns nothing if it is cancelled.
std::optional<std::vector<bool>> touchedFromOtherEntrances(StillLevel level, const ReachArea& reached,
                                                           const Progress& progress);

}  // namespace broadscope
