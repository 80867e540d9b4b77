#pragma once

#include "core/level/level.h"

#include <string>

namespace broadscope {

/// Returns the level as JSON that diffs well: a fixed order, one object a line, and no default values.
std::string writeLevel(const Level& level);

/// Returns the level as JSON for saving at `path`. The link to an imported map is written relative to `path`.
std::string writeLevelFor(const Level& level, const std::filesystem::path& path);

}  // namespace broadscope
