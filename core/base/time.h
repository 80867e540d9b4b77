#pragma once

#include <cstdint>

namespace broadscope {

/// Frame 0 is the level as loaded.
using FrameNumber = std::int64_t;

/// A length of time, in steps.
using Frames = std::uint32_t;

constexpr float stepsPerSecond = 60;

}  // namespace broadscope
