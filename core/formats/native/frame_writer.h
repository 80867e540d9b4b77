#pragma once

#include "core/frame/frame.h"

#include <string>

namespace broadscope {

/// Returns a frame as one line of `broadscope run --json`, without the line end. Ids and pairs are sorted as byte
/// strings.
std::string writeFrameLine(const Frame& frame);

}  // namespace broadscope
