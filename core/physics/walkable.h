#pragma once

#include "core/geometry/vec2.h"

namespace broadscope {

/// Returns true if a platform player can stand on a surface with this normal: one of up to 50 degrees.
constexpr bool isWalkable(Vec2 normal)
{
    return normal.y < -0.64F;
}

}  // namespace broadscope
