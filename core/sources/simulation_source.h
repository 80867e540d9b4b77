#pragma once

#include "core/sources/frame_source.h"

namespace broadscope {

enum class Detail : std::uint8_t;

/// Runs a level from frame 0, with no history.
std::unique_ptr<FrameStream> streamLevel(Level level, Detail detail);

/// Runs a level with a history of up to `budget` bytes. `searchProgress` is called during a long search for pairs, and
/// can abandon it.
std::unique_ptr<FrameSource> openLevel(Level level, std::size_t budget, Progress searchProgress);

}  // namespace broadscope
