#pragma once

#include "core/level/level.h"

#include <string>

namespace broadscope {

/// The level as JSON that diffs well: a fixed order, one object a line, and no values that are the default.
std::string writeLevel(const Level& level);

/// For saving at `path`, from which the way to an imported level's map is given.
std::string writeLevelFor(const Level& level, const std::filesystem::path& path);

}  // namespace broadscope
