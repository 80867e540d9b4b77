#pragma once

#include "core/reach/reach.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// Finds a start inside a wall and, where the player comes, gaps just too narrow for it and seams that would stop it.
/// Gaps and seams are looked for between plain boxes.
std::vector<ReachFinding> findLayoutHints(const StillLevel& level, const ReachArea& area);

}  // namespace broadscope
