#include "core/shapes/convex.h"

#include <utility>

namespace broadscope::shapes {
namespace {

/// Walks round a convex polygon from its lowest point, so that its edges come in the order of their directions.
template <typename PointAt>
class EdgeWalk {
public:
    EdgeWalk(std::size_t count, PointAt pointAt)
        : m_pointAt(pointAt), m_count(count), m_edgesLeft(count > 1 ? count : 0), m_here(pointAt(0))
    {
        for (std::size_t index = 1; index < count; ++index) {
            const Point point = pointAt(index);
            if (point.y > m_here.y || (point.y == m_here.y && point.x >= m_here.x)) continue;
            m_here = point;
            m_index = index;
        }
        lookAhead();
    }

    [[nodiscard]] bool isDone() const { return m_edgesLeft == 0; }
    [[nodiscard]] Point here() const { return m_here; }
    [[nodiscard]] Point edge() const { return m_next - m_here; }

    void advance()
    {
        --m_edgesLeft;
        m_here = m_next;
        lookAhead();
    }

private:
    void lookAhead()
    {
        m_index = m_index + 1 == m_count ? 0 : m_index + 1;
        m_next = m_pointAt(m_index);
    }

    PointAt m_pointAt;
    std::size_t m_count;
    std::size_t m_edgesLeft;
    std::size_t m_index = 0;
    Point m_here;
    Point m_next;
};

/// Returns true if the direction of `a` comes no later than that of `b`, counting one whole turn from +x.
bool comesFirst(Point a, Point b)
{
    const auto inSecondHalf = [](Point edge) { return edge.y < 0 || (edge.y == 0 && edge.x < 0); };
    return inSecondHalf(a) != inSecondHalf(b) ? inSecondHalf(b) : cross(a, b) >= 0;
}

/// Finds the signed distance from the origin to a convex polygon that is given one edge at a time.
class OriginDistance {
public:
    explicit OriginDistance(Point corner) : m_nearest(corner), m_squared(dot(corner, corner)) {}

    void addEdge(Point from, Point edge)
    {
        const double lengthSquared = dot(edge, edge);
        if (lengthSquared == 0) return;
        // The origin must be clearly inside, or rounding could put it inside a polygon that has no area.
        const double side = cross(from, edge);
        m_outside = m_outside || side <= 0 || side * side <= touchingDepth * touchingDepth * lengthSquared;

        const double along = -dot(from, edge);
        const bool withinEdge = along > 0 && along < lengthSquared;
        const Point nearest = withinEdge ? from + edge * (along / lengthSquared) : from;
        const double squared = withinEdge ? side * side / lengthSquared : dot(from, from);
        if (std::exchange(m_hasEdge, true) && squared >= m_squared) return;
        m_nearest = nearest;
        m_squared = squared;
        m_edge = edge;
        m_withinEdge = withinEdge;
    }

    [[nodiscard]] Separation result() const
    {
        const double distance = std::sqrt(m_squared);
        if (m_hasEdge && !m_outside) return {-distance, -outwardNormal(m_edge)};
        if (distance > touchingDepth && !m_withinEdge) return {distance, m_nearest * (1 / distance)};
        if (!m_hasEdge) return {distance};
        // A polygon with no area has two edges in one place, and either may have been the nearest.
        const Point normal = -outwardNormal(m_edge);
        return {distance, dot(normal, m_nearest) < -touchingDepth ? -normal : normal};
    }

private:
    Point m_nearest;
    double m_squared;
    Point m_edge;
    bool m_withinEdge = false;
    bool m_hasEdge = false;
    bool m_outside = false;
};

}  // namespace

// The Minkowski difference b - a is a convex polygon, whose edges are those of b and of -a in the order of their
// directions. Its signed distance from the origin is that between the pieces. So points, segments and polygons, apart
// or overlapping, all take this one path.
Separation separationOf(const Convex& a, const Convex& b, const Transform& placeOfB)
{
    EdgeWalk walkA(a.points.size(), [&](std::size_t index) { return -a.points[index]; });
    EdgeWalk walkB(b.points.size(), [&](std::size_t index) { return placeOfB.toWorld(b.points[index]); });
    OriginDistance origin(walkA.here() + walkB.here());
    while (!walkA.isDone() || !walkB.isDone()) {
        const bool takeA = walkB.isDone() || (!walkA.isDone() && comesFirst(walkA.edge(), walkB.edge()));
        origin.addEdge(walkA.here() + walkB.here(), takeA ? walkA.edge() : walkB.edge());
        takeA ? walkA.advance() : walkB.advance();
    }
    Separation separation = origin.result();
    separation.distance -= a.radius + b.radius;
    return separation;
}

}  // namespace broadscope::shapes
