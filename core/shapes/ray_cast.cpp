#include "core/shapes/convex.h"

namespace broadscope::shapes {
namespace {

std::optional<RayEntry> castAtCircle(Point centre, double radius, Point from, Point way)
{
    // By the ray's distance from the centre, which stays accurate for a small circle that is far away.
    const double wayLength = length(way);
    const double along = dot(centre - from, way) / wayLength;
    const double aside = cross(centre - from, way) / wayLength;
    if (along <= 0 || std::abs(aside) > radius) return std::nullopt;
    const double fraction = std::max(0.0, along - std::sqrt(radius * radius - aside * aside)) / wayLength;
    const Point outward = from + way * fraction - centre;
    return RayEntry{fraction, outward * (1 / length(outward))};
}

/// The edge is moved outward by `radius`. Its ends count, so that no ray slips between two edges that meet.
std::optional<RayEntry> castAtEdge(Point start, Point end, double radius, Point from, Point way)
{
    const Point normal = outwardNormal(end - start);
    const double closing = -dot(way, normal);
    const double height = dot(from - start, normal) - radius;
    if (closing <= 0 || height < -touchingDepth) return std::nullopt;
    const double fraction = std::max(0.0, height) / closing;
    const double edgeLength = length(end - start);
    const double along = dot(from + way * fraction - start, end - start) / edgeLength;
    if (along < -touchingDepth || along > edgeLength + touchingDepth) return std::nullopt;
    return RayEntry{fraction, normal};
}

}  // namespace

std::optional<RayEntry> castRay(const Convex& piece, Point from, Point way)
{
    std::optional<RayEntry> first;
    if (way == Point{}) return first;
    const auto keep = [&](const std::optional<RayEntry>& entry) {
        if (entry && entry->fraction <= 1 && (!first || entry->fraction < first->fraction)) first = entry;
    };
    Point before = piece.points.back();
    for (const Point point : piece.points) {
        if (point != before) keep(castAtEdge(before, point, piece.radius, from, way));
        if (piece.radius > 0) keep(castAtCircle(point, piece.radius, from, way));
        before = point;
    }
    return first;
}

}  // namespace broadscope::shapes
