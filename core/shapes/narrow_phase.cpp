#include "core/shapes/narrow_phase.h"

namespace broadscope::shapes {
namespace {

struct Circle {
    Point centre;
    double radius = 0;
};

Circle circleRound(const Convex& piece)
{
    Circle circle{(piece.points.front() + piece.points[piece.points.size() / 2]) * 0.5};
    for (const Point point : piece.points)
        circle.radius = std::max(circle.radius, dot(point - circle.centre, point - circle.centre));
    return {circle.centre, std::sqrt(circle.radius) + piece.radius};
}

/// Calls `visit(piece of a, piece of b)` for at least those that end the step within `margin` of each other, until it
/// returns false.
template <typename Visit>
void forEachPiecePair(const PlacedShape& a, const PlacedShape& b, double margin, Visit visit)
{
    if (a.pieceCount() == 1 && b.pieceCount() == 1) return static_cast<void>(visit(a.piece(0), b.piece(0)));
    // Each piece of the simpler shape is looked up in the other's tree.
    const bool aIsSimpler = a.pieceCount() <= b.pieceCount();
    const PlacedShape& simpler = aIsSimpler ? a : b;
    for (std::size_t index = 0; index < simpler.pieceCount(); ++index) {
        const Convex piece = simpler.piece(index);
        const Circle circle = circleRound(piece);
        const bool goOn = (aIsSimpler ? b : a)
                              .forEachPieceNear(simpler.now().toWorld(circle.centre),
                                                circle.radius + margin + touchingDepth, [&](const Convex& other) {
                                                    return aIsSimpler ? visit(piece, other) : visit(other, piece);
                                                });
        if (!goOn) return;
    }
}

/// Returns how far a shape of one piece reaches from its origin along a unit vector.
double extentAlong(const PlacedShape& shape, Point direction)
{
    const Convex piece = shape.piece(0);
    const Point local = shape.now().turnBack(direction);
    double extent = dot(piece.points.front(), local);
    for (const Point point : piece.points.subspan(1)) extent = std::max(extent, dot(point, local));
    return extent + piece.radius;
}

/// Says whether two shapes overlap, if the line between their origins makes that plain. It does for most candidates.
std::optional<bool> plainlyOverlap(const PlacedShape& a, const PlacedShape& b)
{
    constexpr double clearly = 1e-6;
    if (a.innerRadius() == 0 || b.innerRadius() == 0) return std::nullopt;
    const Point way = b.now().origin - a.now().origin;
    const double distance = std::sqrt(dot(way, way));
    if (distance < a.innerRadius() + b.innerRadius() - clearly) return true;
    if (distance <= clearly) return std::nullopt;
    const Point direction = way * (1 / distance);
    if (extentAlong(a, direction) + extentAlong(b, -direction) < distance - clearly) return false;
    return std::nullopt;
}

/// Two pieces at one moment, with their separation in the coordinates of the first.
struct PiecePair {
    Convex a;
    Convex b;
    Separation separation;
    double time = 1;
};

/// Returns the separation of two pieces at the end of the step.
PiecePair measure(const PlacedShape& a, const Convex& pieceA, const PlacedShape& b, const Convex& pieceB)
{
    PiecePair pair{pieceA, pieceB, separationOf(pieceA, pieceB, a.now().toLocal(b.now()))};
    if (std::abs(pair.separation.distance) > touchingDepth) return pair;
    // A point or a line may lie exactly on a cut between two pieces of a concave polygon, and so overlap neither.
    const auto depthOf = [](const PlacedShape& owner, const Convex& piece, const PlacedShape& other) {
        if (piece.points.size() > 2) return 0.0;
        return other.depthInConcaveParts(owner.now().toWorld((piece.points.front() + piece.points.back()) * 0.5));
    };
    pair.separation.distance -= std::max(depthOf(a, pieceA, b), depthOf(b, pieceB, a));
    return pair;
}

Contact contactOf(const PlacedShape& a, const PlacedShape& b, const PiecePair& pair)
{
    const Transform placeOfA = a.at(pair.time);
    const Transform placeOfB = b.at(pair.time);
    const Manifold manifold = manifoldOf(pair.a, pair.b, placeOfA.toLocal(placeOfB), pair.separation);
    Contact contact{placeOfA.turn(pair.separation.normal).rounded(),
                    static_cast<float>(-pair.separation.distance),
                    static_cast<float>(pair.time),
                    {},
                    manifold.count};
    for (std::size_t index = 0; index < manifold.count; ++index)
        contact.points.at(index) = placeOfA.toWorld(manifold.points.at(index)).rounded();
    return contact;
}

/// Returns how far the piece's furthest corner goes because the shape turns. Its radius turns into itself.
double swingOf(const PlacedShape& shape, const Convex& piece)
{
    if (shape.radiansTurned() == 0) return 0;
    double furthest = 0;
    for (const Point point : piece.points) furthest = std::max(furthest, dot(point, point));
    return shape.radiansTurned() * std::sqrt(furthest);
}

/// Finds when two pieces first overlap, up to the time `latest`, by conservative advancement: along the normal, their
/// gap cannot close faster than their travel that way plus their swings, so time can safely skip ahead by that much.
std::optional<PiecePair> impactOf(const PlacedShape& a, const Convex& pieceA, const PlacedShape& b,
                                  const Convex& pieceB, double latest)
{
    const double swing = swingOf(a, pieceA) + swingOf(b, pieceB);
    // The steps aim a little below zero, or shapes that slide along each other would stop time.
    const double depth = swing > 0 ? std::max(turningTolerance, swing * 1e-5) : 1e-6;
    for (double time = 0; time <= latest;) {
        const Transform placeOfA = a.at(time);
        const Separation separation = separationOf(pieceA, pieceB, placeOfA.toLocal(b.at(time)));
        if (separation.distance < -depth / 2) return PiecePair{pieceA, pieceB, separation, time};
        const double closing = swing + dot(a.travel() - b.travel(), placeOfA.turn(separation.normal));
        if (closing <= 0) break;
        time += (separation.distance + depth) / closing;
    }
    return std::nullopt;
}

}  // namespace

bool overlaps(const PlacedShape& a, const PlacedShape& b)
{
    if (const std::optional<bool> answer = plainlyOverlap(a, b)) return *answer;
    bool found = false;
    forEachPiecePair(a, b, 0, [&](const Convex& pieceA, const Convex& pieceB) {
        found = measure(a, pieceA, b, pieceB).separation.distance < -touchingDepth;
        return !found;
    });
    return found;
}

std::optional<Contact> contactBetween(const PlacedShape& a, const PlacedShape& b)
{
    PiecePair deepest{.separation = {-touchingDepth}};
    forEachPiecePair(a, b, 0, [&](const Convex& pieceA, const Convex& pieceB) {
        const PiecePair pair = measure(a, pieceA, b, pieceB);
        if (pair.separation.distance < deepest.separation.distance) deepest = pair;
        return true;
    });
    return deepest.a.points.empty() ? std::nullopt : std::optional(contactOf(a, b, deepest));
}

Contact nearestApproach(const PlacedShape& a, const PlacedShape& b)
{
    PiecePair nearest = measure(a, a.piece(0), b, b.piece(0));
    forEachPiecePair(a, b, std::max(0.0, nearest.separation.distance), [&](const Convex& pieceA, const Convex& pieceB) {
        const PiecePair pair = measure(a, pieceA, b, pieceB);
        if (pair.separation.distance < nearest.separation.distance) nearest = pair;
        return true;
    });
    return contactOf(a, b, nearest);
}

std::optional<Contact> firstImpact(const PlacedShape& a, const PlacedShape& b)
{
    const double margin =
        length(a.travel() - b.travel()) + a.radiansTurned() * a.reach() + b.radiansTurned() * b.reach();
    std::optional<PiecePair> first;
    forEachPiecePair(a, b, margin, [&](const Convex& pieceA, const Convex& pieceB) {
        const std::optional<PiecePair> impact = impactOf(a, pieceA, b, pieceB, first ? first->time : 1);
        if (impact &&
            (!first || impact->time < first->time || impact->separation.distance < first->separation.distance))
            first = impact;
        return true;
    });
    // An overlap that is still very shallow at the end of the step is not reached by the steps above.
    return first ? std::optional(contactOf(a, b, *first)) : contactBetween(a, b);
}

std::optional<RayHit> castRay(const PlacedShape& shape, Vec2 from, Vec2 to)
{
    const Point start = Point::of(from);
    const Point way = Point::of(to) - start;
    const Point localStart = shape.now().toLocal(start);
    const Point localWay = shape.now().turnBack(way);
    std::optional<RayEntry> first;
    shape.forEachPieceNear(start + way * 0.5, length(way) / 2 + touchingDepth, [&](const Convex& piece) {
        const std::optional<RayEntry> entry = castRay(piece, localStart, localWay);
        if (entry && (!first || entry->fraction < first->fraction)) first = entry;
        return true;
    });
    if (!first || overlaps(PlacedShape(Box::at(from, {})), shape)) return std::nullopt;
    return RayHit{static_cast<float>(first->fraction), (start + way * first->fraction).rounded(),
                  shape.now().turn(first->normal).rounded()};
}

}  // namespace broadscope::shapes
