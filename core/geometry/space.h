#pragma once

#include "core/base/enum_names.h"
#include "core/geometry/box.h"

#include <cstdint>

namespace broadscope {

enum class Edges : std::uint8_t { Open, Bounce, Wrap };

constexpr auto namesOf(Edges /*tag*/)
{
    return nameList("open", "bounce", "wrap");
}

/// The world's extent, and what happens at its edges. A wrapping world is a torus, at least a pixel a side.
struct Space {
    Box bounds{0, 0, 640, 480};
    Edges edges = Edges::Open;

    [[nodiscard]] constexpr bool wraps() const { return edges == Edges::Wrap; }

    /// Returns the way from one point to another, across a seam if that is shorter.
    [[nodiscard]] Vec2 shortestWay(Vec2 from, Vec2 to) const
    {
        const Vec2 way = to - from;
        return wraps() ? Vec2{std::remainder(way.x, bounds.width), std::remainder(way.y, bounds.height)} : way;
    }

    /// Returns the copy of `box` on the torus that lies nearest to `anchor`.
    [[nodiscard]] Box nearestCopy(const Box& box, const Box& anchor) const
    {
        const Vec2 way = box.centre() - anchor.centre();
        return box.movedBy(shortestWay(anchor.centre(), box.centre()) - way);
    }

    friend constexpr bool operator==(const Space&, const Space&) = default;
};

}  // namespace broadscope
