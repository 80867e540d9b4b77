#pragma once

#include "core/geometry/space.h"

namespace broadscope {

/// A box at the end of a step, and where its corner was at the start. It went in a straight line.
struct Path {
    Box box;
    Vec2 from;

    /// Returns the box round the whole way.
    [[nodiscard]] constexpr Box bounds() const { return united(box, box.movedTo(from)); }
};

bool overlapsOnTorus(const Box& a, const Box& b, Vec2 period);

inline bool overlaps(const Box& a, const Box& b, const Space& space)
{
    return space.wraps() ? overlapsOnTorus(a, b, space.bounds.size()) : overlaps(a, b);
}

/// Returns true if the boxes overlap at any one moment of the step. Paths that cross at different times do not count.
bool meetOnTheWay(const Path& a, const Path& b, const Space& space);

}  // namespace broadscope
