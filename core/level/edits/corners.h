#pragma once

#include "core/base/result.h"
#include "core/level/true_shape.h"

#include <vector>

namespace broadscope {

/// Names one corner of a true shape. It also names the side that starts at that corner.
struct ShapeCorner {
    std::size_t part = 0;
    std::size_t index = 0;

    friend bool operator==(const ShapeCorner&, const ShapeCorner&) = default;
};

/// Returns a rect's four corners, or the points of any other piece. A circle has none.
std::vector<Vec2> cornersOf(const ShapePart& part);

// These return the changed piece, for `withPart` to check. Points are about the shape's origin. A rect becomes a
// polygon, unless the function says otherwise.

ShapePart withCornerMoved(const ShapePart& part, std::size_t corner, Vec2 to);

/// Moves a corner of a rect and keeps the opposite one, so that it stays a rect.
ShapePart withRectResized(ShapePart part, std::size_t corner, Vec2 to);

/// Adds a corner to a side of a rect, a polygon or a chain.
ShapePart withCornerAdded(const ShapePart& part, std::size_t side, Vec2 at);

ShapePart withCornerRemoved(const ShapePart& part, std::size_t corner);

/// Returns how many sides a piece has to which a corner can be added.
std::size_t sideCountOf(const ShapePart& part);

/// Returns the point of a line segment that is nearest to `point`.
Vec2 nearestOnSegment(Vec2 from, Vec2 to, Vec2 point);

}  // namespace broadscope
