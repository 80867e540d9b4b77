#pragma once

#include "core/geometry/vec2.h"

#include <algorithm>

namespace broadscope {

/// Kept as corner and size, so that moving a box never changes its size by rounding.
struct Box {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    static constexpr Box at(Vec2 corner, Vec2 size) { return {corner.x, corner.y, size.x, size.y}; }
    static constexpr Box around(Vec2 centre, Vec2 size) { return at(centre - size / 2, size); }

    /// Returns the box between any two opposite corners.
    static constexpr Box between(Vec2 a, Vec2 b)
    {
        const Vec2 low{std::min(a.x, b.x), std::min(a.y, b.y)};
        return at(low, Vec2{std::max(a.x, b.x), std::max(a.y, b.y)} - low);
    }

    [[nodiscard]] constexpr float right() const { return x + width; }
    [[nodiscard]] constexpr float bottom() const { return y + height; }
    [[nodiscard]] constexpr Vec2 position() const { return {x, y}; }
    [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
    [[nodiscard]] constexpr Vec2 centre() const { return position() + size() / 2; }
    [[nodiscard]] constexpr Box movedTo(Vec2 corner) const { return at(corner, size()); }
    [[nodiscard]] constexpr Box movedBy(Vec2 offset) const { return at(position() + offset, size()); }

    [[nodiscard]] constexpr Box grownBy(float margin) const
    {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    /// Returns true if the point is inside the box or on its edge.
    [[nodiscard]] constexpr bool contains(Vec2 point) const
    {
        return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Returns true if the boxes overlap. A shared edge is no overlap: neighbouring tiles would otherwise all collide.
constexpr bool overlaps(const Box& a, const Box& b)
{
    // Counted, because among near neighbours a branch on each of the four would often be guessed wrong.
    const auto holds = [](bool condition) { return condition ? 1 : 0; };
    return holds(a.x < b.right()) + holds(b.x < a.right()) + holds(a.y < b.bottom()) + holds(b.y < a.bottom()) == 4;
}

/// Returns the part that two overlapping boxes share.
constexpr Box intersection(const Box& a, const Box& b)
{
    return Box::between({std::max(a.x, b.x), std::max(a.y, b.y)},
                        {std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())});
}

/// Returns the point in or on the box that is nearest to `point`.
constexpr Vec2 nearestPoint(const Box& box, Vec2 point)
{
    return {std::clamp(point.x, box.x, box.right()), std::clamp(point.y, box.y, box.bottom())};
}

constexpr Box united(const Box& a, const Box& b)
{
    return Box::between({std::min(a.x, b.x), std::min(a.y, b.y)},
                        {std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())});
}

/// Returns true if no part of the box is in the area. A box with no size on the area's top or left edge is still in it,
/// because wrapping can put a point there.
constexpr bool whollyOutside(const Box& box, const Box& area)
{
    return box.x >= area.right() || box.y >= area.bottom() || (box.x < area.x && box.right() <= area.x) ||
           (box.y < area.y && box.bottom() <= area.y);
}

}  // namespace broadscope
