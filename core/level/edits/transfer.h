#pragma once

#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"

namespace broadscope {

/// A level of just these items, where they are seen, and the weapons that ride on them. It keeps all the types and
/// their rules, for whichever the receiving level lacks.
Level extractItems(const Level& level, std::span<const Placement> items);

/// Adds another level's objects and weapons. Types are matched by name; a new one brings its cells of the matrix.
Result<Addition> insertItems(const Level& level, const Level& fragment, Vec2 offset);

}  // namespace broadscope
