#pragma once

#include "core/level/edit.h"

#include <span>

namespace broadscope {

/// An object's box or a weapon's muzzle, where the user sees it. That is its start only until play moves it.
struct Placement {
    Key key{};
    Box box;
};

/// Keeps to the limit on coordinates, so that the level can be opened again.
Box withinLimits(const Box& box);
Vec2 withinLimits(Vec2 vector);

/// Makes each box its item's start. A weapon that rides on an object goes where its owner goes.
Edit placeItems(const Level& level, std::span<const Placement> placements);

/// The smallest box round them all. There must be at least one.
Box boundsOf(std::span<const Placement> placements);

enum class Arrangement : std::uint8_t { Left, Centre, Right, Top, Middle, Bottom, SpreadAcross, SpreadDown };

/// Aligns them within their common bounds, or spreads them out with equal gaps.
std::vector<Placement> arranged(std::vector<Placement> placements, Arrangement how);

}  // namespace broadscope
