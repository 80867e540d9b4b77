#pragma once

#include "core/shapes/point.h"

#include <array>
#include <optional>
#include <span>

namespace broadscope::shapes {

/// Two shapes overlap only if they are deeper in each other than this many pixels. Any less is rounding error.
constexpr double touchingDepth = 1e-9;

/// The one form that every shape is made of: all that lies within `radius` of a convex polygon. One point makes a
/// circle, and two a capsule. The points are distinct, and go round the way that takes +x toward +y.
struct Convex {
    std::span<const Point> points;
    double radius = 0;
};

struct Separation {
    double distance = 0;  ///< Negative if they overlap: the shortest move that would part them.
    Point normal{0, 1};   ///< The unit vector from the first toward the second, along which the distance is measured.
};

/// One or two points, each halfway between the two surfaces.
struct Manifold {
    std::array<Point, 2> points;
    std::size_t count = 0;
};

struct RayEntry {
    double fraction = 0;
    Point normal;
};

// In these, `b` is placed by `placeOfB` in the coordinates of `a`, and the results are in those coordinates too.

/// Returns the signed distance between two pieces. Its cost is in proportion to their numbers of points, added up.
Separation separationOf(const Convex& a, const Convex& b, const Transform& placeOfB);

/// Returns where two pieces touch, or come nearest, given their separation.
Manifold manifoldOf(const Convex& a, const Convex& b, const Transform& placeOfB, const Separation& separation);

/// Returns where the ray from `from` to `from + way` first enters the piece. It must start outside.
std::optional<RayEntry> castRay(const Convex& piece, Point from, Point way);

}  // namespace broadscope::shapes
