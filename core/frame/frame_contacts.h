#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope {

// These need a frame of full detail, and work for plain boxes too. Normals point from `a` to `b`, and points are on
// the side of any seam where `a` is.

/// Returns where two objects are nearest, or deepest in each other, at the end of the step. The depth is negative if
/// there is a gap.
shapes::Contact nearestApproachOn(const Frame& frame, Slot a, Slot b);

/// Returns a pair's contact, as `CollisionWorld::contactOf` does: for a swept pair, at the time of impact. For two
/// objects that are no pair it is their nearest approach.
shapes::Contact contactOn(const Frame& frame, Slot a, Slot b);

}  // namespace broadscope
