#pragma once

#include "core/geometry/box.h"

#include <vector>

namespace broadscope {

/// What is drawn in a box, and what its Box2D body is. Pairs go by the box alone.
struct Shape {
    /// The corners, as fractions of the box, so that they follow when it is moved or resized. A plain box has none.
    std::vector<Vec2> points;
    bool closed = true;

    [[nodiscard]] bool isBox() const { return points.empty(); }

    static constexpr Vec2 within(const Box& box, Vec2 point)
    {
        return {box.x + point.x * box.width, box.y + point.y * box.height};
    }

    friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace broadscope
