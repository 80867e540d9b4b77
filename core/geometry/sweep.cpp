#include "core/geometry/sweep.h"

#include <cstdint>

namespace broadscope {
namespace {

/// Part of a step, counted backwards: 0 is its end and 1 its start.
struct Moments {
    double first = 0;
    double last = 1;

    [[nodiscard]] bool empty() const { return !(first < last); }
};

struct Laps {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

/// One axis of two boxes: they overlap when the first is shifted by more than `low` and less than `high`, give or
/// take whole periods. Doubles hold differences of floats exactly, so shared edges stay shared.
struct Approach {
    double low = 0;
    double high = 0;
    double period = 0;  ///< 0 when the axis does not wrap.
    double rewind = 0;  ///< The shift at the start of the step.

    [[nodiscard]] double lapLength(std::int64_t lap) const { return static_cast<double>(lap) * period; }

    [[nodiscard]] Moments overlapping(Moments within, std::int64_t lap) const
    {
        const double lowest = low + lapLength(lap);
        const double highest = high + lapLength(lap);
        if (rewind == 0) return lowest < 0 && 0 < highest ? within : Moments{0, 0};
        const double one = lowest / rewind;
        const double other = highest / rewind;
        return {std::max(within.first, std::min(one, other)), std::min(within.last, std::max(one, other))};
    }

    /// Returns the copies of the second box that the first may meet.
    [[nodiscard]] Laps laps(Moments within) const
    {
        if (period == 0) return {};
        const double least = std::min(within.first * rewind, within.last * rewind);
        const double most = std::max(within.first * rewind, within.last * rewind);
        return {std::llround(std::floor((least - high) / period)), std::llround(std::ceil((most - low) / period))};
    }
};

Approach approach(double low, double high, double period, double rewind)
{
    const bool alwaysOverlap = period > 0 && high - low > period;
    return alwaysOverlap ? Approach{-1, 1, 0, 0} : Approach{low, high, period, rewind};
}

double minus(float a, float b)
{
    return static_cast<double>(a) - static_cast<double>(b);
}

bool overlapOnCircle(double low, double high, double period)
{
    const double firstLapPastZero = std::floor(-high / period) + 1;
    return low + firstLapPastZero * period < 0;
}

}  // namespace

bool overlapsOnTorus(const Box& a, const Box& b, Vec2 period)
{
    return overlapOnCircle(minus(b.x, a.right()), minus(b.right(), a.x), period.x) &&
           overlapOnCircle(minus(b.y, a.bottom()), minus(b.bottom(), a.y), period.y);
}

bool meetOnTheWay(const Path& a, const Path& b, const Space& space)
{
    const Vec2 period = space.wraps() ? space.bounds.size() : Vec2{};
    const Approach x = approach(minus(b.box.x, a.box.right()), minus(b.box.right(), a.box.x), period.x,
                                minus(a.from.x, a.box.x) - minus(b.from.x, b.box.x));
    const Approach y = approach(minus(b.box.y, a.box.bottom()), minus(b.box.bottom(), a.box.y), period.y,
                                minus(a.from.y, a.box.y) - minus(b.from.y, b.box.y));
    if (x.low == x.high || y.low == y.high) return false;

    const Laps across = x.laps({});
    for (std::int64_t column = across.first; column <= across.last; ++column) {
        const Moments level = x.overlapping({}, column);
        if (level.empty()) continue;
        const Laps down = y.laps(level);
        for (std::int64_t row = down.first; row <= down.last; ++row) {
            if (!y.overlapping(level, row).empty()) return true;
        }
    }
    return false;
}

}  // namespace broadscope
