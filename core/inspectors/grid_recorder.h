#pragma once

#include "core/broadphase/grid/grid.h"
#include "core/frame/frame_fwd.h"

namespace broadscope {

/// Gives `frame`, which has its objects already, a picture of the grid. The grid itself has no use for its past, so who
/// dirtied what, and when, comes from comparing it with `previous`: the last frame, or this one before an edit.
void recordGrid(const Grid& grid, Frame& frame, const Frame* previous);

}  // namespace broadscope
