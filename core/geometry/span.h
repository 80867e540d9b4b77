#pragma once

#include "core/geometry/sweep.h"

namespace broadscope {

enum class Direction : std::uint8_t { Across, Down };

/// What a path covers on one axis, ends included. Doubles hold these sums of floats exactly.
struct Span {
    double low = 0;
    double high = 0;

    [[nodiscard]] constexpr Span shiftedBy(double offset) const { return {low + offset, high + offset}; }
    [[nodiscard]] constexpr bool touches(const Span& other) const { return low <= other.high && other.low <= high; }
};

/// Returns the world's width or height if it wraps, and otherwise 0.
inline double lapOf(const Space& space, Direction direction)
{
    if (!space.wraps()) return 0;
    return direction == Direction::Across ? space.bounds.width : space.bounds.height;
}

/// Returns what a path covers on one axis. In a wrapping world the span begins inside the bounds, and may run past
/// their far side by one lap at most.
inline Span spanOf(const Path& path, Direction direction, const Space& space)
{
    const bool across = direction == Direction::Across;
    const double least = across ? path.box.x : path.box.y;
    const double most = across ? path.box.right() : path.box.bottom();
    const double from = across ? path.from.x : path.from.y;
    const Span span{std::min(least, from), most + std::max(0.0, from - least)};
    const double lap = lapOf(space, direction);
    if (lap == 0) return span;
    const double laps = std::floor((span.low - (across ? space.bounds.x : space.bounds.y)) / lap);
    return Span{span.low, std::min(span.high, span.low + lap)}.shiftedBy(-laps * lap);
}

/// Returns the shortest distance between two spans from `spanOf`, or 0 if they touch.
inline double gapBetween(const Span& a, const Span& b, double lap)
{
    const auto gapTo = [&](const Span& copy) { return std::max({0.0, copy.low - a.high, a.low - copy.high}); };
    return std::min({gapTo(b), gapTo(b.shiftedBy(lap)), gapTo(b.shiftedBy(-lap))});
}

}  // namespace broadscope
