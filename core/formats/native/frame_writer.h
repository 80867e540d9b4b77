#pragma once

#include "core/frame/frame.h"

#include <string>

namespace broadscope {

/// One line of `broadscope run --json`, without the line break. Ids, and pairs, are sorted as byte strings.
std::string writeFrameLine(const Frame& frame);

}  // namespace broadscope
