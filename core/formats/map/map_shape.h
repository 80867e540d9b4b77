#pragma once

#include "core/geometry/shape.h"

namespace broadscope {

/// In doubles, because a map's transforms are chained, and only the result is rounded.
struct Point {
    double x = 0;
    double y = 0;
};

struct Affine {
    Point across{1, 0};  ///< Where the x axis goes.
    Point down{0, 1};
    Point origin;

    static constexpr Affine translation(Point by) { return {{1, 0}, {0, 1}, by}; }
    static constexpr Affine scale(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    /// Clockwise. Quarter turns are exact.
    static Affine rotation(double degrees);

    constexpr Point operator()(Point point) const
    {
        return {origin.x + across.x * point.x + down.x * point.y, origin.y + across.y * point.x + down.y * point.y};
    }

    /// First `inner`, then this.
    constexpr Affine operator*(const Affine& inner) const
    {
        const Affine linear{across, down, {}};
        return {linear(inner.across), linear(inner.down), (*this)(inner.origin)};
    }
};

/// A figure as a level has it: its tight box, and its outline unless that is the box.
struct PlacedShape {
    Box box;
    Shape shape;
};

/// A shape as a map has it, before it is placed.
class MapShape {
public:
    static MapShape rectangle(Point size);
    static MapShape ellipse(Point size);
    static MapShape capsule(Point size);
    static MapShape through(std::vector<Point> points, bool closed);

    [[nodiscard]] PlacedShape placedBy(const Affine& transform) const;

private:
    struct Ellipse {
        Point centre;
        Point radii;
    };

    void addArc(const Ellipse& ellipse, int fromDegrees, int toDegrees);

    std::vector<Point> m_points;
    std::vector<Ellipse> m_ellipses;  ///< The curves that the points only come near, for an exact box.
    bool m_closed = true;
};

}  // namespace broadscope
