#pragma once

#include "core/base/result.h"
#include "core/level/edit.h"

namespace broadscope {

/// Brings a level up to date with a new import of its map. The map decides where its own objects are, their shapes and
/// types, and which exist. All else stays: the matrix, weapons, objects added here, and what was set on imported ones.
Result<Edit> reimport(const Level& level, const Level& fresh);

/// Adds the types of `from` that a setup lacks, by name, and takes on their layer numbers, and with `withMatrix` every
/// cell among them.
Result<Edit> adoptLayers(const Setup& setup, const Setup& from, bool withMatrix);

}  // namespace broadscope
