#pragma once

#include "core/geometry/sweep.h"
#include "core/shapes/collider.h"

namespace broadscope::shapes {

/// A collider or a plain box in the world, with the way that it came during the step. It is made for the moment of a
/// test, and the collider must outlive it.
class PlacedShape {
public:
    /// `now` is `pose.transform()`, which the caller may have at hand. The shape turns the short way from `before`.
    PlacedShape(const Collider& collider, const Transform& now, Pose pose, Pose before)
        : m_collider(&collider), m_now(now), m_travel(Point::of(pose.at) - Point::of(before.at)), m_angle(pose.angle),
          m_turn(double{pose.angle} - before.angle)
    {
        if (std::abs(m_turn) > 180) m_turn = std::remainder(m_turn, 360);
    }

    PlacedShape(const Collider& collider, Pose pose, Pose before)
        : PlacedShape(collider, pose.transform(), pose, before)
    {}
    PlacedShape(const Collider& collider, Pose pose) : PlacedShape(collider, pose, pose) {}

    explicit PlacedShape(const Path& path)
        : m_now{Point::of(path.box.position())}, m_travel(m_now.origin - Point::of(path.from))
    {
        const Point size = Point{path.box.right(), path.box.bottom()} - m_now.origin;
        m_box = {Point{}, size, size, Point{0, size.y}};
        if (size.x > 0 && size.y > 0) m_box[1].y = 0;
        m_boxPoints = size.x > 0 && size.y > 0 ? 4 : (size == Point{} ? 1 : 2);
    }

    explicit PlacedShape(const Box& box) : PlacedShape(Path{box, box.position()}) {}

    /// Returns the same shape with the same motion somewhere else, as it appears across a seam.
    [[nodiscard]] PlacedShape shiftedBy(Point offset) const
    {
        PlacedShape copy = *this;
        copy.m_now.origin = m_now.origin + offset;
        return copy;
    }

    /// Returns the same shape where it ends the step, with no path.
    [[nodiscard]] PlacedShape atRest() const
    {
        PlacedShape copy = *this;
        copy.m_travel = {};
        copy.m_turn = 0;
        return copy;
    }

    /// Returns where it is at the end of the step.
    [[nodiscard]] const Transform& now() const { return m_now; }

    /// Returns where it is at a time from 0, the start of the step, to 1.
    [[nodiscard]] Transform at(double time) const
    {
        if (time == 1) return m_now;
        const Point origin = m_now.origin - m_travel * (1 - time);
        return {origin, m_turn == 0 ? m_now.axis : Transform::axisAt(m_angle - m_turn * (1 - time))};
    }

    [[nodiscard]] Point travel() const { return m_travel; }
    [[nodiscard]] double radiansTurned() const { return std::abs(m_turn) * (std::numbers::pi / 180); }
    [[nodiscard]] double reach() const { return m_collider != nullptr ? m_collider->reach() : length(m_box[2]); }
    [[nodiscard]] double innerRadius() const { return m_collider != nullptr ? m_collider->innerRadius() : 0; }

    [[nodiscard]] std::size_t pieceCount() const { return m_collider != nullptr ? m_collider->pieceCount() : 1; }

    [[nodiscard]] Convex piece(std::size_t index) const
    {
        return m_collider != nullptr ? m_collider->piece(index) : Convex{std::span(m_box).first(m_boxPoints)};
    }

    /// Calls `visit(piece)` for at least those pieces that end the step within `distance` of a point of the world,
    /// until it returns false. Returns false if it was stopped.
    template <typename Visit>
    bool forEachPieceNear(Point point, double distance, Visit visit) const
    {
        return pieceCount() == 1 ? visit(piece(0))
                                 : m_collider->forEachPieceNear(m_now.toLocal(point), distance, visit);
    }

    /// Returns how far a point of the world is inside one of its concave polygons, or 0 if it is in none.
    [[nodiscard]] double depthInConcaveParts(Point point) const
    {
        return m_collider != nullptr ? m_collider->depthInConcaveParts(m_now.toLocal(point)) : 0;
    }

private:
    const Collider* m_collider = nullptr;  ///< Null for a plain box.
    Transform m_now;
    Point m_travel;
    double m_angle = 0;
    double m_turn = 0;
    std::array<Point, 4> m_box;
    std::size_t m_boxPoints = 0;
};

/// Returns a path that covers a shape at every angle on its way from `before` to `pose`, where its bounds are `bounds`.
inline Path turningPath(const Collider& collider, const Box& bounds, Pose pose, Pose before)
{
    const auto reach = static_cast<float>(collider.reach());
    // The bounds are added, so that rounding cannot leave any of the shape outside.
    const Box box = united(Box::at(pose.at, {}).grownBy(reach), bounds.grownBy(reach * 1e-3F));
    return {box, box.position() - (pose.at - before.at)};
}

}  // namespace broadscope::shapes
