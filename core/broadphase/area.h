#pragma once

#include "core/geometry/span.h"

namespace broadscope {

/// A rectangle with its edges included, so that two which only touch are still offered to the exact test.
struct Area {
    Span across;
    Span down;

    static Area of(const Box& box) { return {{box.x, box.right()}, {box.y, box.bottom()}}; }
};

/// Calls `visit(area)` for what a path covers. In a wrapping world that is cut at the seams, into up to four areas.
template <typename Visit>
void forEachArea(const Path& path, const Space& space, Visit visit)
{
    const auto forEachSpan = [&](Direction direction, auto visitSpan) {
        const Span span = spanOf(path, direction, space);
        const double lap = lapOf(space, direction);
        const double start = direction == Direction::Across ? space.bounds.x : space.bounds.y;
        if (lap == 0 || span.high < start + lap) return visitSpan(span);
        visitSpan(Span{std::min(span.low, start + lap), start + lap});
        visitSpan(Span{start, span.high - lap});
    };
    forEachSpan(Direction::Across, [&](Span across) {
        forEachSpan(Direction::Down, [&](Span down) { visit(Area{across, down}); });
    });
}

}  // namespace broadscope
