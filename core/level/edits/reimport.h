#pragma once

#include "core/base/result.h"
#include "core/level/edit.h"

namespace broadscope {

/// Returns an edit that updates a level from a new import of its map. The map decides which of its objects exist, and
/// their positions, shapes and types. Everything else is kept: the matrix, weapons, added objects, and the settings of
/// imported objects.
Result<Edit> reimport(const Level& level, const Level& fresh);

/// Returns an edit that adds the types of `from` that the setup lacks, matching by name, and copies their layer
/// numbers. With `withMatrix` it also copies the matrix cells between them.
Result<Edit> adoptLayers(const Setup& setup, const Setup& from, bool withMatrix);

}  // namespace broadscope
