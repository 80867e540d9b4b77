#pragma once

#include "core/formats/map/map_piece.h"
#include "core/shapes/point.h"

namespace broadscope {

/// A map's transforms are chained in double precision, and only the final result is rounded to floats.
using shapes::Point;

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

/// A shape in a map's local coordinates, before any transform.
class MapShape {
public:
    static MapShape rectangle(Point size) { return {Form::Rectangle, size}; }
    static MapShape ellipse(Point size) { return {Form::Ellipse, size}; }
    static MapShape capsule(Point size) { return {Form::Capsule, size}; }
    static MapShape through(std::vector<Point> points, bool closed);

    MapShape() = default;

    /// Returns the simplest true shape that the transform makes of this one. The origin of a polygon or a chain is the
    /// local origin, and that of any other shape is its middle.
    [[nodiscard]] MapPiece placedBy(const Affine& transform) const;

private:
    enum class Form : std::uint8_t { Rectangle, Ellipse, Capsule, Polygon, Polyline };

    MapShape(Form form, Point size) : m_form(form), m_size(size) {}

    Form m_form = Form::Rectangle;
    Point m_size;
    std::vector<Point> m_points;
};

/// Returns the radii of the ellipse about the origin that a polygon stands for, or nothing if it is no ellipse.
std::optional<Vec2> ellipseRadiiOf(const ShapePart& part);

}  // namespace broadscope
