#include "core/shapes/convex.h"

#include <algorithm>

namespace broadscope::shapes {
namespace {

/// The part of a piece that is furthest in some direction: a corner, and the edge at it that faces most that way.
struct Feature {
    Point corner;
    Point otherEnd;       ///< The same as `corner` if the piece is a single point.
    bool isFace = false;  ///< The edge faces exactly that way.
};

Feature furthestAlong(const Convex& piece, const Transform& place, Point direction)
{
    const std::span<const Point> points = piece.points;
    const Point local = place.turnBack(direction);
    const auto furthest = std::ranges::max_element(points, {}, [local](Point point) { return dot(point, local); });
    if (points.size() == 1) return {place.toWorld(*furthest), place.toWorld(*furthest)};

    const auto slopeTo = [&](Point other) {
        return std::abs(dot(other - *furthest, local)) / length(other - *furthest);
    };
    const Point before = furthest == points.begin() ? points.back() : *(furthest - 1);
    const Point after = furthest + 1 == points.end() ? points.front() : *(furthest + 1);
    const double slopeBefore = slopeTo(before);
    const double slopeAfter = slopeTo(after);
    constexpr double level = 1e-7;
    return {place.toWorld(*furthest), place.toWorld(slopeBefore < slopeAfter ? before : after),
            std::min(slopeBefore, slopeAfter) < level};
}

/// Cuts the incident edge to the width of the face, and keeps the ends that overlap it, or are as near as the nearest.
Manifold clip(const Feature& face, double faceRadius, const Feature& incident, double incidentRadius, Point normal)
{
    const Point tangent{-normal.y, normal.x};
    const auto across = [&](Point point) { return dot(point - face.corner, tangent); };
    const double low = std::min(0.0, across(face.otherEnd));
    const double high = std::max(0.0, across(face.otherEnd));
    const double run = across(incident.otherEnd) - across(incident.corner);
    const auto clipped = [&](Point end) {
        const double shift = std::clamp(across(end), low, high) - across(end);
        return std::abs(run) > touchingDepth ? end + (incident.otherEnd - incident.corner) * (shift / run)
                                             : incident.corner;
    };
    const auto gapAt = [&](Point point) { return dot(point - face.corner, normal) - faceRadius - incidentRadius; };
    const auto halfway = [&](Point point) { return point - normal * (incidentRadius + gapAt(point) / 2); };

    const Point deepest = clipped(incident.corner);
    const Point other = clipped(incident.otherEnd);
    constexpr double distinct = 1e-6;
    const bool both = gapAt(other) < std::max(0.0, gapAt(deepest) + distinct) && length(other - deepest) > distinct;
    return {{halfway(deepest), halfway(other)}, both ? 2U : 1U};
}

}  // namespace

Manifold manifoldOf(const Convex& a, const Convex& b, const Transform& placeOfB, const Separation& separation)
{
    const Point normal = separation.normal;
    const Feature onA = furthestAlong(a, {}, normal);
    const Feature onB = furthestAlong(b, placeOfB, -normal);
    if (onA.isFace) return clip(onA, a.radius, onB, b.radius, normal);
    if (onB.isFace) return clip(onB, b.radius, onA, a.radius, -normal);
    return {{onA.corner + normal * (a.radius + separation.distance / 2)}, 1};
}

}  // namespace broadscope::shapes
