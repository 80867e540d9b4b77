#pragma once

#include "core/level/edit.h"

#include <span>

namespace broadscope {

/// An object's box or a weapon's muzzle where the user currently sees it. During play that may differ from its start.
struct Placement {
    Key key{};
    Box box;
    /// The object's true shape, and where the user saw it before `box` was changed. If the shape is empty, the level's
    /// own shape and pose are used.
    TrueShape shape;
    shapes::Pose pose;
};

/// Clamps to the limit on coordinates, so that the saved level can be opened again.
Box withinLimits(const Box& box);
Vec2 withinLimits(Vec2 vector);

/// Returns the object moved and resized to a placement's box. A turned shape is stretched along its own axes, so it may
/// not fill the box exactly.
LevelObject placedAt(LevelObject object, const Placement& placement);

/// Sets `at` for a weapon that has no owner, so that its muzzle's top-left corner is at `corner`.
void putMuzzleAt(Weapon& weapon, Vec2 corner);

/// Returns an edit that makes each box the start of its item. A weapon that has an owner is not moved.
Edit placeItems(const Level& level, std::span<const Placement> placements);

/// Returns the bounding box of the placements. There must be at least one.
Box boundsOf(std::span<const Placement> placements);

enum class Arrangement : std::uint8_t { Left, Centre, Right, Top, Middle, Bottom, SpreadAcross, SpreadDown };

/// Returns the placements aligned within their bounding box, or distributed with equal gaps.
std::vector<Placement> arranged(std::vector<Placement> placements, Arrangement how);

}  // namespace broadscope
