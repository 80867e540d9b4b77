#include "core/shapes/outline.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace broadscope::shapes {
namespace {

int sideOf(Point from, Point to, Point point)
{
    const double side = cross(to - from, point - from);
    return (side > 0 ? 1 : 0) - (side < 0 ? 1 : 0);
}

bool segmentsMeet(Point a, Point b, Point c, Point d)
{
    const bool boundsMeet = std::min(a.x, b.x) <= std::max(c.x, d.x) && std::min(c.x, d.x) <= std::max(a.x, b.x) &&
                            std::min(a.y, b.y) <= std::max(c.y, d.y) && std::min(c.y, d.y) <= std::max(a.y, b.y);
    return boundsMeet && sideOf(a, b, c) * sideOf(a, b, d) <= 0 && sideOf(c, d, a) * sideOf(c, d, b) <= 0;
}

/// Returns the indices of the corners that start an edge of some length.
std::vector<std::size_t> distinctCorners(std::span<const Point> corners)
{
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        if (corners[index] != corners[(index + 1) % corners.size()]) indices.push_back(index);
    }
    return indices;
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> findCrossing(std::span<const Point> corners)
{
    const std::vector<std::size_t> starts = distinctCorners(corners);
    Outline ring;
    for (const std::size_t start : starts) ring.push_back(corners[start]);
    if (!ring.empty()) ring.push_back(ring.front());
    // Edges are swept from left to right, so that only those which share a stretch of x are compared.
    const auto leftOf = [&](std::size_t edge) { return std::min(ring[edge].x, ring[edge + 1].x); };
    std::vector<std::size_t> edges(starts.size());
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::stable_sort(edges, {}, leftOf);
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        const double right = std::max(ring[*edge].x, ring[*edge + 1].x);
        for (auto later = edge + 1; later != edges.end() && leftOf(*later) <= right; ++later) {
            const std::size_t one = std::min(*edge, *later);
            const std::size_t other = std::max(*edge, *later);
            const Point a = ring[one + 1] - ring[one];
            const Point b = ring[other + 1] - ring[other];
            const bool neighbours = other == one + 1 || (one == 0 && other + 1 == starts.size());
            const bool meet = neighbours ? cross(a, b) == 0 && dot(a, b) < 0
                                         : segmentsMeet(ring[one], ring[one + 1], ring[other], ring[other + 1]);
            if (meet) return std::pair(starts[one], starts[other]);
        }
    }
    return std::nullopt;
}

bool isFlat(std::span<const Point> corners)
{
    const auto other = std::ranges::find_if(corners, [&](Point corner) { return corner != corners.front(); });
    return other == corners.end() ||
           std::ranges::all_of(corners, [&](Point corner) { return sideOf(corners.front(), *other, corner) == 0; });
}

Outline simplified(std::span<const Point> corners)
{
    const std::vector<std::size_t> distinct = distinctCorners(corners);
    Outline outline;
    double area = 0;
    for (std::size_t place = 0; place < distinct.size(); ++place) {
        const Point before = corners[distinct[(place + distinct.size() - 1) % distinct.size()]];
        const Point corner = corners[distinct[place]];
        const Point after = corners[distinct[(place + 1) % distinct.size()]];
        if (sideOf(before, corner, after) != 0) outline.push_back(corner);
        area += cross(corner - corners.front(), after - corners.front());
    }
    if (area < 0) std::ranges::reverse(outline);
    return outline;
}

double depthInside(const Outline& outline, Point point)
{
    bool inside = false;
    double nearest = std::numeric_limits<double>::infinity();
    Point from = outline.back();
    for (const Point to : outline) {
        const Point edge = to - from;
        if ((from.y > point.y) != (to.y > point.y) && (cross(edge, point - from) > 0) == (edge.y > 0)) inside = !inside;
        const double along = std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
        nearest = std::min(nearest, length(from + edge * along - point));
        from = to;
    }
    return inside ? nearest : 0;
}

}  // namespace broadscope::shapes
