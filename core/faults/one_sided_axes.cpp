#include "core/faults/one_sided_axes.h"

#include <algorithm>
#include <limits>

namespace broadscope {
namespace {

/// Returns true if all of the other piece lies beyond one of the piece's edges.
bool anEdgeSeparates(const shapes::Convex& piece, const shapes::Convex& other, const shapes::Transform& placeOfOther)
{
    shapes::Point from = piece.points.back();
    for (const shapes::Point to : piece.points) {
        const shapes::Point normal = shapes::outwardNormal(to - from);
        double gap = std::numeric_limits<double>::infinity();
        for (const shapes::Point point : other.points)
            gap = std::min(gap, dot(placeOfOther.toWorld(point) - to, normal));
        if (gap - piece.radius - other.radius >= -shapes::touchingDepth) return true;
        from = to;
    }
    return false;
}

}  // namespace

bool overlapOnOneShapesAxes(const shapes::PlacedShape& a, const shapes::PlacedShape& b)
{
    const shapes::Transform placeOfB = a.now().toLocal(b.now());
    const auto overlap = [&](const shapes::Convex& pieceA, const shapes::Convex& pieceB) {
        if (pieceA.points.size() > 1) return !anEdgeSeparates(pieceA, pieceB, placeOfB);
        if (pieceB.points.size() > 1) return !anEdgeSeparates(pieceB, pieceA, b.now().toLocal(a.now()));
        return shapes::separationOf(pieceA, pieceB, placeOfB).distance < -shapes::touchingDepth;
    };
    return !a.forEachPieceNear(b.now().origin, b.reach(), [&](const shapes::Convex& pieceA) {
        return b.forEachPieceNear(a.now().origin, a.reach(),
                                  [&](const shapes::Convex& pieceB) { return !overlap(pieceA, pieceB); });
    });
}

}  // namespace broadscope
