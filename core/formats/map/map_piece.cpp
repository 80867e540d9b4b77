#include "core/formats/map/map_piece.h"

#include <cmath>

namespace broadscope {

ShapePart MapPiece::partAbout(shapes::Pose origin) const
{
    const shapes::Transform relative = origin.transform().toLocal(pose.transform());
    const auto moved = [&](Vec2 local) {
        // Rounding drops the noise that two poses in single precision leave.
        constexpr double steps = 1e4;
        const shapes::Point point = relative.toWorld(shapes::Point::of(local)) * steps;
        return shapes::Point{std::round(point.x) / steps + 0.0, std::round(point.y) / steps + 0.0}.rounded();
    };
    ShapePart result = part;
    const bool isAskew = std::abs(relative.axis.x * relative.axis.y) > 2e-5;
    if (part.kind == ShapePart::Kind::Rect && isAskew) {
        const Vec2 low = part.centre - part.size / 2;
        const Vec2 high = part.centre + part.size / 2;
        result = {.kind = ShapePart::Kind::Polygon,
                  .points = {low, {high.x, low.y}, high, {low.x, high.y}},
                  .radius = part.radius};
    }
    if (result.points.empty()) result.centre = moved(part.centre);
    if (std::abs(relative.axis.y) > std::abs(relative.axis.x)) std::swap(result.size.x, result.size.y);
    for (Vec2& point : result.points) point = moved(point);
    return result;
}

MapGeometry MapGeometry::of(const MapPiece& piece)
{
    if (piece.fillsBox) return {.box = piece.box};
    return {.box = piece.box, .parts = {piece.part}, .pose = piece.pose, .curves = piece.standsForCurve ? 1U : 0U};
}

MapGeometry MapGeometry::of(std::span<const MapPiece> pieces, shapes::Pose origin)
{
    if (pieces.size() == 1) return of(pieces.front());
    MapGeometry geometry{.box = pieces.front().box, .pose = origin};
    for (const MapPiece& piece : pieces) {
        geometry.box = united(geometry.box, piece.box);
        geometry.parts.push_back(piece.partAbout(origin));
        if (piece.standsForCurve) ++geometry.curves;
    }
    return geometry;
}

}  // namespace broadscope
