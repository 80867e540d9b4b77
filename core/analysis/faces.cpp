#include "core/analysis/faces.h"

#include "core/frame/frame.h"

namespace broadscope {
namespace {

using oracle::Point;
using oracle::WorldPiece;

constexpr double cosineOf45Degrees = std::numbers::sqrt2 / 2;

/// Returns the part of a segment that is within `distance` of a polygon, as two fractions of its length. The first is
/// the larger if there is none.
std::pair<double, double> partWithin(Point from, Point to, const WorldPiece& piece, double distance)
{
    std::pair<double, double> part{0, 1};
    const auto clip = [&](Point origin, Point normal) {
        const double start = dot(from - origin, normal) - distance - piece.radius;
        const double change = dot(to - from, normal);
        if (change > 0) part.second = std::min(part.second, -start / change);
        if (change < 0) part.first = std::max(part.first, -start / change);
        if (change == 0 && start > 0) part = {1, 0};
    };
    Point last = piece.points.back();
    for (const Point corner : piece.points) {
        if (corner == last) continue;
        const Point edge = corner - std::exchange(last, corner);
        clip(corner, shapes::outwardNormal(edge));
        if (piece.points.size() == 2) clip(corner, edge * (1 / length(edge)));
    }
    return piece.points.size() > 1 ? part : std::pair<double, double>{1, 0};
}

std::optional<std::pair<Point, Point>> faceOpposing(const WorldPiece& piece, Point direction)
{
    std::optional<std::pair<Point, Point>> best;
    double mostOpposed = cosineOf45Degrees;
    Point last = piece.points.back();
    for (const Point corner : piece.points) {
        const Point from = std::exchange(last, corner);
        if (piece.points.size() < 3 || from == corner) continue;
        const double opposed = -dot(shapes::outwardNormal(corner - from), direction);
        if (opposed < mostOpposed) continue;
        mostOpposed = opposed;
        best = {from, corner};
    }
    return best;
}

}  // namespace

void Scenery::forEachPieceIn(const oracle::Bounds& area, const PieceVisitor& visit) const
{
    WorldPiece placed;
    for (Slot slot = 0; slot < m_frame.objects.size(); ++slot) {
        const Box& box = m_frame.objects[slot].box;
        if (!area.meets({Point::of(box.position()), Point::of(box.position() + box.size())}) || !m_belongs(slot))
            continue;
        const shapes::PlacedShape shape = m_frame.placedShapeIn(slot);
        for (std::size_t index = 0; index < shape.pieceCount(); ++index) {
            placed.assign(shape.piece(index), shape.now());
            oracle::Bounds bounds;
            for (const Point point : placed.points) bounds.add(point, placed.radius);
            if (area.meets(bounds)) visit(slot, index, placed);
        }
    }
}

std::vector<Scenery::Front> Scenery::frontsBefore(const shapes::PlacedShape& mover, Point direction, double slack) const
{
    std::vector<Front> fronts;
    forEachPieceIn(oracle::boundsAt(1, mover).grownBy(slack), [&](Slot owner, std::size_t index,
                                                                  const WorldPiece& piece) {
        Front front{owner, index, faceOpposing(piece, direction), oracle::farApart};
        for (std::size_t own = 0; own < mover.pieceCount(); ++own) {
            const WorldPiece part(mover.piece(own), mover.now());
            const oracle::Gap gap = gapBetween(part, piece);
            double offset = dot(gap.normal, direction) >= cosineOf45Degrees ? std::abs(gap.distance) : oracle::farApart;
            if (front.face) {
                const Point outward = shapes::outwardNormal(front.face->second - front.face->first);
                const double beyond =
                    oracle::lowestAlong(part.points, front.face->first, outward) - part.radius - piece.radius;
                offset = std::min(offset, std::max(gap.distance, std::abs(beyond)));
            }
            front.offset = std::min(front.offset, offset);
        }
        if (front.offset <= slack) fronts.push_back(front);
    });
    std::ranges::stable_sort(fronts, {}, &Front::offset);
    return fronts;
}

bool Scenery::covers(const Front& front) const
{
    if (!front.face) return false;
    const Point from = front.face->first;
    const Point to = front.face->second;
    // A copy of the same piece lies along all of the face too, but on its inner side, where it hides nothing.
    const Point outside =
        (from + to) * 0.5 + shapes::outwardNormal(to - from) *
                                (3 * m_tolerance + m_frame.placedShapeIn(front.owner).piece(front.piece).radius);
    oracle::Bounds area;
    for (const Point point : {from, to, outside}) area.add(point, m_tolerance);

    std::vector<std::pair<double, double>> parts;
    bool isBacked = false;
    forEachPieceIn(area, [&](Slot owner, std::size_t index, const WorldPiece& piece) {
        if (owner == front.owner && index == front.piece) return;
        parts.push_back(partWithin(from, to, piece, m_tolerance));
        const auto [first, last] = partWithin(outside, outside, piece, m_tolerance);
        isBacked = isBacked || first <= last;
    });
    std::ranges::sort(parts);
    double reached = 0;
    for (const auto& [first, last] : parts) {
        if (first <= reached) reached = std::max(reached, last);
    }
    return isBacked && reached >= 1;
}

}  // namespace broadscope
