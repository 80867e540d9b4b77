#pragma once

#include "core/level/level.h"

/// Finds places for a player among a level's solid things and hazards.
namespace broadscope {

/// Returns a box of this size in the level's largest open area. In a side view it stands on the ground, as far left as
/// it can, and otherwise it is near the middle. Returns nothing if there is no room.
std::optional<Box> findFreeSpot(const Level& level, Vec2 size, MapView view);

/// Returns the nearest place within `reach` where the box overlaps nothing solid, or the box itself if there is none.
Box movedClear(const Level& level, const Box& box, float reach);

/// Returns true if anything solid lies straight below the box.
bool hasGroundBelow(const Level& level, const Box& box);

}  // namespace broadscope
