#include "core/analysis/shape_oracle.h"

#include <queue>

namespace broadscope::oracle {
namespace {

using shapes::Convex;
using shapes::PlacedShape;

template <typename Visit>
void forEachEdge(std::span<const Point> points, Visit visit)
{
    if (points.size() < 2) return;
    Point from = points.back();
    for (const Point to : points) visit(std::exchange(from, to), to);
}

/// Returns the widest gap beyond any edge of `a`, without the radii.
Gap widestGapOnAxesOf(std::span<const Point> a, std::span<const Point> b)
{
    Gap widest{-farApart};
    const auto tryAxis = [&](Point origin, Point axis) {
        const double distance = lowestAlong(b, origin, axis);
        if (distance > widest.distance) widest = {distance, axis};
    };
    forEachEdge(a, [&](Point from, Point to) {
        // Turning can round a very short edge away.
        if (from == to) return;
        tryAxis(to, shapes::outwardNormal(to - from));
        // Two segments on one line are told apart only by their ends.
        if (a.size() == 2) tryAxis(to, (to - from) * (1 / length(to - from)));
    });
    return widest;
}

/// Returns the shortest vector from the outline of `a` to a corner of `b`.
Point shortestWayToACorner(std::span<const Point> a, std::span<const Point> b)
{
    Point shortest = b.front() - a.front();
    for (const Point corner : b) {
        const auto offer = [&](Point way) {
            if (dot(way, way) < dot(shortest, shortest)) shortest = way;
        };
        offer(corner - a.front());
        forEachEdge(a, [&](Point from, Point to) {
            const Point edge = to - from;
            if (edge == Point{}) return;
            offer(corner - from - edge * std::clamp(dot(corner - from, edge) / dot(edge, edge), 0.0, 1.0));
        });
    }
    return shortest;
}

/// Returns how far any corner of a piece swings in the step. Its radius is the same at every angle.
double swingOf(const Convex& piece, const PlacedShape& shape)
{
    if (shape.radiansTurned() == 0) return 0;
    double furthest = 0;
    for (const Point point : piece.points) furthest = std::max(furthest, dot(point, point));
    return std::sqrt(furthest) * shape.radiansTurned();
}

/// Calls `visit(piece)` for each piece of `shape` that may come within `distance` of a piece of `other`, until it
/// returns false. `moving` asks about the whole step, and not only its end.
template <typename Visit>
bool forEachPieceThatMayMeet(const PlacedShape& shape, const Convex& piece, const PlacedShape& other, double distance,
                             bool moving, Visit visit)
{
    if (shape.pieceCount() == 1) return visit(shape.piece(0));
    Bounds own;
    for (const Point point : piece.points) own.add(point);
    double reach = own.diagonal() / 2 + piece.radius + std::max(distance, 0.0);
    if (moving)
        reach +=
            length(shape.travel() - other.travel()) + swingOf(piece, other) + shape.reach() * shape.radiansTurned();
    return shape.forEachPieceNear(other.now().toWorld((own.low + own.high) * 0.5), reach * (1 + 1e-9) + 1e-6, visit);
}

/// Bisects the step, always in the stretch where the pieces may come nearest. The gap along a fixed normal is never
/// more than the signed distance, and it shrinks no faster than they close along that normal and swing.
Certainty piecesComeWithin(const Convex& pieceA, const PlacedShape& a, const Convex& pieceB, const PlacedShape& b,
                           double limit)
{
    struct Stretch {
        double leastPossible = 0;
        double middle = 0;
        double half = 0;

        bool operator<(const Stretch& other) const { return leastPossible > other.leastPossible; }
    };

    const Point travel = b.travel() - a.travel();
    const double swing = swingOf(pieceA, a) + swingOf(pieceB, b);
    WorldPiece placedA;
    WorldPiece placedB;
    std::priority_queue<Stretch> open;
    const auto isWithinAt = [&](double middle, double half) {
        placedA.assign(pieceA, a.at(middle));
        placedB.assign(pieceB, b.at(middle));
        const Gap gap = gapBetween(placedA, placedB);
        const double leastPossible = gap.distance - half * (std::abs(dot(gap.normal, travel)) + swing);
        if (leastPossible < limit) open.push({leastPossible, middle, half});
        return gap.distance < limit;
    };
    if (isWithinAt(0.5, 0.5)) return Certainty::Yes;
    constexpr int mostBisections = 100;
    for (int bisection = 0; !open.empty(); ++bisection) {
        if (bisection == mostBisections) return Certainty::Borderline;
        const Stretch stretch = open.top();
        open.pop();
        const double half = stretch.half / 2;
        if (isWithinAt(stretch.middle - half, half) || isWithinAt(stretch.middle + half, half)) return Certainty::Yes;
    }
    return Certainty::No;
}

Certainty pieceComesWithin(const Convex& piece, const PlacedShape& owner, const PlacedShape& shape, double limit)
{
    Certainty result = Certainty::No;
    forEachPieceThatMayMeet(shape, piece, owner, limit, true, [&](const Convex& other) {
        result = std::max(result, piecesComeWithin(piece, owner, other, shape, limit));
        return result != Certainty::Yes;
    });
    return result;
}

}  // namespace

void Bounds::add(Point point, double radius)
{
    low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
    high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
}

void WorldPiece::assign(const Convex& piece, const shapes::Transform& place)
{
    points.resize(piece.points.size());
    std::ranges::transform(piece.points, points.begin(), [&](Point point) { return place.toWorld(point); });
    radius = piece.radius;
}

double lowestAlong(std::span<const Point> points, Point origin, Point axis)
{
    double lowest = farApart;
    for (const Point point : points) lowest = std::min(lowest, dot(point - origin, axis));
    return lowest;
}

Gap gapBetween(const WorldPiece& a, const WorldPiece& b)
{
    Gap gap = widestGapOnAxesOf(a.points, b.points);
    const Gap fromB = widestGapOnAxesOf(b.points, a.points);
    if (fromB.distance > gap.distance) gap = {fromB.distance, -fromB.normal};
    if (gap.distance > 0 || gap.distance == -farApart) {
        const Point forward = shortestWayToACorner(a.points, b.points);
        const Point backward = -shortestWayToACorner(b.points, a.points);
        const Point way = dot(forward, forward) <= dot(backward, backward) ? forward : backward;
        gap.distance = length(way);
        // The direction of a shorter way is mostly rounding error, so the axis stands.
        if (gap.distance > 1e-7) gap.normal = way * (1 / gap.distance);
    }
    gap.distance -= a.radius + b.radius;
    return gap;
}

Gap gapAt(double time, const PlacedShape& a, const PlacedShape& b, double upTo)
{
    if (a.pieceCount() > b.pieceCount()) {
        const Gap gap = gapAt(time, b, a, upTo);
        return {gap.distance, -gap.normal};
    }
    const shapes::Transform placeA = a.at(time);
    const shapes::Transform placeB = b.at(time);
    Gap nearest;
    WorldPiece placedA;
    WorldPiece placedB;
    for (std::size_t index = 0; index < a.pieceCount(); ++index) {
        placedA.assign(a.piece(index), placeA);
        const double within = std::min(upTo, nearest.distance);
        forEachPieceThatMayMeet(b, a.piece(index), a, within, time != 1, [&](const Convex& piece) {
            placedB.assign(piece, placeB);
            const Gap gap = gapBetween(placedA, placedB);
            if (gap.distance < nearest.distance) nearest = gap;
            return true;
        });
    }
    return nearest;
}

Certainty comesWithin(const PlacedShape& a, const PlacedShape& b, double limit)
{
    if (a.pieceCount() > b.pieceCount()) return comesWithin(b, a, limit);
    Certainty result = Certainty::No;
    for (std::size_t index = 0; index < a.pieceCount() && result != Certainty::Yes; ++index)
        result = std::max(result, pieceComesWithin(a.piece(index), a, b, limit));
    return result;
}

Gap gapToPoint(double time, const PlacedShape& shape, Point point)
{
    const PlacedShape dot = PlacedShape(Box{}).shiftedBy(point);
    // Most points that are asked about are near, which spares a long chain's other links.
    for (double within = 1;; within *= 8) {
        const Gap gap = gapAt(time, shape, dot, within);
        if (gap.distance <= within || shape.pieceCount() == 1) return gap;
    }
}

bool carriesPointInto(const PlacedShape& carrier, Point local, const PlacedShape& shape)
{
    constexpr double onTheOutline = 1e-5;
    return pieceComesWithin({std::span(&local, 1)}, carrier, shape, onTheOutline) == Certainty::Yes;
}

Point middleOf(const PlacedShape& shape)
{
    std::vector<Point> points;
    for (std::size_t index = 0; index < shape.pieceCount(); ++index) {
        const Convex piece = shape.piece(index);
        points.insert(points.end(), piece.points.begin(), piece.points.end());
    }
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    Point sum;
    for (const Point point : points) sum = sum + point;
    return sum * (1 / static_cast<double>(points.size()));
}

Bounds boundsAt(double time, const PlacedShape& shape)
{
    const shapes::Transform place = shape.at(time);
    Bounds bounds;
    for (std::size_t index = 0; index < shape.pieceCount(); ++index) {
        const Convex piece = shape.piece(index);
        for (const Point point : piece.points) bounds.add(place.toWorld(point), piece.radius);
    }
    return bounds;
}

Bounds boundsOfPath(const PlacedShape& shape)
{
    Bounds bounds = boundsAt(1, shape);
    const double turn = shape.radiansTurned();
    const Bounds start =
        turn == 0 ? Bounds{bounds.low - shape.travel(), bounds.high - shape.travel()} : boundsAt(0, shape);
    bounds.add(start.low);
    bounds.add(start.high);
    // A turning corner strays from the straight line between its ends by at most this much.
    return bounds.grownBy(shape.reach() * turn * turn / 8);
}

double thicknessNear(const PlacedShape& shape, Point point)
{
    const WorldPiece probe({std::span(&point, 1)}, {});
    WorldPiece nearest(shape.piece(0), shape.now());
    for (std::size_t index = 1; index < shape.pieceCount(); ++index) {
        WorldPiece piece(shape.piece(index), shape.now());
        if (gapBetween(piece, probe).distance < gapBetween(nearest, probe).distance) nearest = std::move(piece);
    }
    double width = nearest.points.size() > 1 ? farApart : 0;
    forEachEdge(nearest.points, [&](Point from, Point to) {
        if (from != to) width = std::min(width, -lowestAlong(nearest.points, to, shapes::outwardNormal(to - from)));
    });
    return width + 2 * nearest.radius;
}

}  // namespace broadscope::oracle
