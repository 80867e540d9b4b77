#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"

#include <vector>

namespace broadscope {

/// A time that a player was sent back to its start.
struct Setback {
    enum class Cause : std::uint8_t { Hazard, Fall };

    FrameNumber frame = 0;
    Vec2 at;  ///< The middle of the player.
    Cause cause = Cause::Hazard;
};

/// The latest setbacks of a run, oldest first.
using Setbacks = std::vector<Setback>;

}  // namespace broadscope
