#pragma once

#include "core/shapes/placed_shape.h"

#include <limits>

/// The oracle's own geometry for true shapes. The engine walks round two pieces once, and advances toward a time of
/// impact. This tries every axis and every corner against every edge, and bisects a path, so the two share no mistakes.
namespace broadscope::oracle {

using shapes::Point;

/// Borderline is within rounding error, where an engine may say either.
enum class Certainty : std::uint8_t { No, Borderline, Yes };

constexpr double farApart = std::numeric_limits<double>::infinity();

struct Gap {
    double distance = farApart;  ///< Negative if they overlap: the shortest move that would part them.
    Point normal{0, 1};          ///< The unit vector from the first toward the second.
};

struct Bounds {
    Point low{farApart, farApart};
    Point high{-farApart, -farApart};

    void add(Point point, double radius = 0);
    [[nodiscard]] Bounds grownBy(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
    [[nodiscard]] bool meets(const Bounds& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] double diagonal() const { return length(high - low); }
    /// Returns the largest coordinate, which decides how much a float loses by rounding.
    [[nodiscard]] double magnitude() const { return std::max({-low.x, -low.y, high.x, high.y}); }
};

/// A convex piece, in the world's coordinates.
struct WorldPiece {
    std::vector<Point> points;
    double radius = 0;

    WorldPiece() = default;
    WorldPiece(const shapes::Convex& piece, const shapes::Transform& place) { assign(piece, place); }
    void assign(const shapes::Convex& piece, const shapes::Transform& place);
};

/// Returns the least of `dot(point - origin, axis)` over the points.
double lowestAlong(std::span<const Point> points, Point origin, Point axis);

Gap gapBetween(const WorldPiece& a, const WorldPiece& b);

// A time runs from 0, the start of the step, to 1.

/// Returns the gap between the nearest or deepest two pieces. A gap that is wider than `upTo` may be given as
/// `farApart`.
Gap gapAt(double time, const shapes::PlacedShape& a, const shapes::PlacedShape& b, double upTo = farApart);

/// Returns whether the signed distance is below `limit` at any moment of the step. It is Borderline if the shapes turn
/// and stay too near the limit to tell.
Certainty comesWithin(const shapes::PlacedShape& a, const shapes::PlacedShape& b, double limit);

/// Returns the gap from a shape to a point of the world.
Gap gapToPoint(double time, const shapes::PlacedShape& shape, Point point);

/// Returns true if a point that `carrier` takes along is ever inside the shape, or crosses its chain.
bool carriesPointInto(const shapes::PlacedShape& carrier, Point local, const shapes::PlacedShape& shape);

/// Returns the mean of a shape's distinct corners, ends and circles' centres, about its own origin.
Point middleOf(const shapes::PlacedShape& shape);

Bounds boundsAt(double time, const shapes::PlacedShape& shape);

/// Returns bounds that hold the shape all through the step.
Bounds boundsOfPath(const shapes::PlacedShape& shape);

/// Returns the least width of that piece of a shape which is nearest to a point.
double thicknessNear(const shapes::PlacedShape& shape, Point point);

}  // namespace broadscope::oracle
