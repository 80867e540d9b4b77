#pragma once

#include "core/contacts/collision_world.h"
#include "core/frame/frame.h"

namespace broadscope {

/// Adds the picture of the world's strategy to a frame that has its objects. `previous` may be null.
void recordStrategy(const CollisionWorld& world, Frame& frame, const Frame* previous);

}  // namespace broadscope
