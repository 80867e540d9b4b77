#pragma once

#include "core/level/level.h"

#include <string>

namespace broadscope {

/// The level as JSON that diffs well: a fixed order, one object a line, and no values that are the default.
std::string writeLevel(const Level& level);

}  // namespace broadscope
