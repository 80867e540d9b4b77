#pragma once

#include "core/base/progress.h"
#include "core/reach/reach.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// What the player could get to if it came in from another level.
struct OtherEntrances {
    std::vector<bool> touched;  ///< By target.
    bool isComplete = true;     ///< False if there were too many to search from, or a search did not get to its end.
};

/// Searches from each edge and door that lies outside the area that `reached` returns. Returns nothing if it is
/// cancelled.
std::optional<OtherEntrances> searchOtherEntrances(const StillLevel& level, const std::function<ReachArea()>& reached,
                                                   const Progress& progress);

}  // namespace broadscope
