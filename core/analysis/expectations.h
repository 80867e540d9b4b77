#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <string>
#include <utility>
#include <vector>

namespace broadscope {

/// Pairs of things that the author wants to collide. Each word is a type, an id, a `name` or a `partOf` value.
using Expectations = std::vector<std::pair<std::string, std::string>>;

/// Returns true if a word is an object's type, id, `name` or `partOf` value. The id of a weapon names its bullets.
bool answersTo(const Frame& frame, Slot slot, const std::string& word);

/// Returns true if two objects are expected to collide, by the frame's own header or by `more`.
bool isExpected(const Frame& frame, Slot a, Slot b, const Expectations& more);

}  // namespace broadscope
