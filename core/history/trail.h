#pragma once

#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/objects/ids.h"

#include <vector>

namespace broadscope {

/// Where an object's middle came to on one frame, in pixels.
struct Waypoint {
    FrameNumber frame = 0;
    Vec2 at;
    bool joined = false;  ///< It travelled here from the waypoint before, and did not jump.
};

/// The way by which an object came to where it is.
struct Trail {
    Slot slot = 0;
    std::vector<Waypoint> points;  ///< The oldest comes first.
    bool thinned = false;          ///< Some steps have been left out.
};

}  // namespace broadscope
