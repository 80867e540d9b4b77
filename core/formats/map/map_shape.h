#pragma once

#include "core/geometry/shape.h"

namespace broadscope {

/// A point in double precision. A map's transforms are chained, and only the final result is rounded to floats.
struct Point {
    double x = 0;
    double y = 0;
};

/// A 2D affine transform.
struct Affine {
    Point across{1, 0};  ///< The transformed x axis. `down` is the transformed y axis.
    Point down{0, 1};
    Point origin;

    static constexpr Affine translation(Point by) { return {{1, 0}, {0, 1}, by}; }
    static constexpr Affine scale(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    /// Returns a clockwise rotation. Multiples of 90 degrees are exact.
    static Affine rotation(double degrees);

    constexpr Point operator()(Point point) const
    {
        return {origin.x + across.x * point.x + down.x * point.y, origin.y + across.y * point.x + down.y * point.y};
    }

    /// Returns the transform that applies `inner` first, and then this one.
    constexpr Affine operator*(const Affine& inner) const
    {
        const Affine linear{across, down, {}};
        return {linear(inner.across), linear(inner.down), (*this)(inner.origin)};
    }
};

/// A shape in world coordinates: its tight bounding box, and its outline if that is not simply the box.
struct PlacedShape {
    Box box;
    Shape shape;
};

/// A shape in a map's local coordinates, before any transform.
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
    /// The true curves that `m_points` approximate. They give an exact bounding box.
    std::vector<Ellipse> m_ellipses;
    bool m_closed = true;
};

}  // namespace broadscope
