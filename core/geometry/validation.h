#pragma once

#include "core/geometry/box.h"

#include <span>

namespace broadscope {

/// Returns true if neither part is NaN or infinite. It costs one comparison, so that it can guard every move.
constexpr bool isFinite(Vec2 vector)
{
    // Zero times a number is zero, but zero times NaN or infinity is NaN.
    return vector.x * 0 + vector.y * 0 == 0;
}

/// Returns true if all four sides are finite, and the size is not negative.
constexpr bool isValid(const Box& box)
{
    return isFinite({box.right(), box.bottom()}) && box.width >= 0 && box.height >= 0;
}

/// These throw `std::invalid_argument`, with a message that names `what` and gives the value.
[[noreturn]] void refuseValue(const char* what, Vec2 vector);
[[noreturn]] void refuseValue(const char* what, const Box& box);

inline void requireFinite(const char* what, Vec2 vector)
{
    if (!isFinite(vector)) [[unlikely]]
        refuseValue(what, vector);
}

void requireAllFinite(const char* what, std::span<const Vec2> vectors);

inline void requireValid(const char* what, const Box& box)
{
    if (!isValid(box)) [[unlikely]]
        refuseValue(what, box);
}

}  // namespace broadscope
