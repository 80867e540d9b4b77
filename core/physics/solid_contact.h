#pragma once

#include "core/geometry/vec2.h"
#include "core/objects/ids.h"

namespace broadscope {

/// A place where two solid objects pushed on each other during a step.
struct SolidContact {
    Slot a = 0;
    Slot b = 0;
    Vec2 normal;  ///< The unit vector from `a` toward `b`.

    friend bool operator==(const SolidContact&, const SolidContact&) = default;
};

}  // namespace broadscope
