#pragma once

#include "core/geometry/space.h"
#include "core/shapes/point.h"

namespace broadscope::shapes {

/// Calls `visit(offset)` for each shift that brings `box` to touch or overlap `area`, by whole laps of a wrapping
/// world. In any other world it is called once, with no shift. Of things that span more than 4,096 laps between them,
/// only the 64 by 64 laps in the middle are visited, or one test could take hours.
template <typename Visit>
void forEachLap(const Box& area, const Box& box, const Space& space, Visit visit)
{
    if (!space.wraps()) return visit(Point{});
    const Point lap = Point::of(space.bounds.size());
    Point first{std::ceil((double{area.x} - box.right()) / lap.x), std::ceil((double{area.y} - box.bottom()) / lap.y)};
    Point last{std::floor((double{area.right()} - box.x) / lap.x), std::floor((double{area.bottom()} - box.y) / lap.y)};
    constexpr double mostAcross = 64;
    if (const Point span = last - first;
        std::max(span.x + 1, 1.0) * std::max(span.y + 1, 1.0) > mostAcross * mostAcross) {
        const Point excess{std::max(0.0, std::ceil((span.x - mostAcross) / 2)),
                           std::max(0.0, std::ceil((span.y - mostAcross) / 2))};
        first = first + excess;
        last = last - excess;
    }
    for (auto row = std::llround(first.y); row <= std::llround(last.y); ++row) {
        for (auto column = std::llround(first.x); column <= std::llround(last.x); ++column)
            visit(Point{static_cast<double>(column) * lap.x, static_cast<double>(row) * lap.y});
    }
}

}  // namespace broadscope::shapes
