#pragma once

#include "core/geometry/space.h"
#include "core/shapes/point.h"

namespace broadscope::shapes {

/// Calls `visit(offset)` for each shift that brings `box` to touch or overlap `area`, by whole laps of a wrapping
/// world. In any other world it is called once, with no shift.
template <typename Visit>
void forEachLap(const Box& area, const Box& box, const Space& space, Visit visit)
{
    if (!space.wraps()) return visit(Point{});
    const Point lap = Point::of(space.bounds.size());
    const auto firstLap = [](double gap, double length) { return std::llround(std::ceil(gap / length)); };
    const auto lastLap = [](double gap, double length) { return std::llround(std::floor(gap / length)); };
    for (auto row = firstLap(double{area.y} - box.bottom(), lap.y);
         row <= lastLap(double{area.bottom()} - box.y, lap.y); ++row) {
        for (auto column = firstLap(double{area.x} - box.right(), lap.x);
             column <= lastLap(double{area.right()} - box.x, lap.x); ++column)
            visit(Point{static_cast<double>(column) * lap.x, static_cast<double>(row) * lap.y});
    }
}

}  // namespace broadscope::shapes
