#pragma once

#include "core/shapes/point.h"

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace broadscope::shapes {

/// A polygon's corners, in order.
using Outline = std::vector<Point>;

/// Returns two edges that cross or touch, if any do, apart from neighbours at their shared corner. An edge is numbered
/// by the corner that it starts at. Repeated corners are no crossing.
std::optional<std::pair<std::size_t, std::size_t>> findCrossing(std::span<const Point> corners);

/// Returns true if all the corners lie on one line.
bool isFlat(std::span<const Point> corners);

/// Returns the polygon without repeated corners or corners on a straight side, wound as a `Convex` is.
Outline simplified(std::span<const Point> corners);

/// Cuts a simplified polygon that does not cross itself into convex ones. A convex polygon stays whole.
std::vector<Outline> convexPartsOf(const Outline& outline);

/// Returns how far a point is inside a polygon, or 0 if it is not.
double depthInside(const Outline& outline, Point point);

}  // namespace broadscope::shapes
