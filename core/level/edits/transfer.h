#pragma once

#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"

namespace broadscope {

/// Returns a level with only these items, at the given positions, and the weapons that they own. It keeps all types and
/// their rules, in case the receiving level lacks some.
Level extractItems(const Level& level, std::span<const Placement> items);

/// Returns an edit that adds another level's objects and weapons. Types are matched by name, and a new type brings its
/// matrix cells with it.
Result<Addition> insertItems(const Level& level, const Level& fragment, Vec2 offset);

}  // namespace broadscope
