#pragma once

#include "core/broadphase/grid/grid.h"
#include "core/frame/frame_fwd.h"

namespace broadscope {

/// Adds a snapshot of the grid to `frame`, which has its objects already. The grid keeps no past, so who dirtied which
/// node, and when, is found by comparing with `previous`: the last frame, or this one before an edit.
void recordGrid(const Grid& grid, Frame& frame, const Frame* previous);

}  // namespace broadscope
