#pragma once

#include "core/geometry/vec2.h"

namespace broadscope::shapes {

/// A point or a vector in double precision. Doubles hold the differences of floats exactly, so shapes that only touch
/// are told from shapes that overlap, even far from the origin.
struct Point {
    double x = 0;
    double y = 0;

    static constexpr Point of(Vec2 vector) { return {vector.x, vector.y}; }
    [[nodiscard]] constexpr Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

constexpr double dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

/// Returns a positive number if turning from `a` to `b` goes the way that takes +x toward +y.
constexpr double cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

inline double length(Point vector)
{
    return std::sqrt(dot(vector, vector));
}

/// Returns the unit normal that points out of a convex piece, for an edge of it that is not zero.
inline Point outwardNormal(Point edge)
{
    return Point{edge.y, -edge.x} * (1 / length(edge));
}

/// A turn about the origin, followed by a move.
struct Transform {
    Point origin;
    Point axis{1, 0};  ///< Where the turn takes the unit vector along x.

    /// Returns the axis for an angle. Multiples of 90 degrees are exact, so a box that is turned on its side stays one.
    static Point axisAt(double degrees);

    [[nodiscard]] constexpr Point turn(Point vector) const
    {
        return {axis.x * vector.x - axis.y * vector.y, axis.y * vector.x + axis.x * vector.y};
    }

    [[nodiscard]] constexpr Point turnBack(Point vector) const { return {dot(axis, vector), cross(axis, vector)}; }
    [[nodiscard]] constexpr Point toWorld(Point local) const { return origin + turn(local); }
    [[nodiscard]] constexpr Point toLocal(Point world) const { return turnBack(world - origin); }

    /// Returns another transform as it is seen from this one.
    [[nodiscard]] constexpr Transform toLocal(const Transform& other) const
    {
        return {toLocal(other.origin), turnBack(other.axis)};
    }
};

}  // namespace broadscope::shapes
