#include "core/level/edits/corners.h"

#include "core/level/edits/reshape.h"

#include <algorithm>

namespace broadscope {
namespace {

ShapePart withFreeCorners(const ShapePart& part)
{
    return part.kind == ShapePart::Kind::Rect ? converted(part, ShapePart::Kind::Polygon) : part;
}

}  // namespace

std::vector<Vec2> cornersOf(const ShapePart& part)
{
    if (part.kind != ShapePart::Kind::Rect) return part.points;
    const Box core = coreOf(part);
    return {core.position(), {core.right(), core.y}, {core.right(), core.bottom()}, {core.x, core.bottom()}};
}

ShapePart withCornerMoved(const ShapePart& part, std::size_t corner, Vec2 to)
{
    ShapePart result = withFreeCorners(part);
    result.points.at(corner) = tidied(to);
    return result;
}

ShapePart withRectResized(ShapePart part, std::size_t corner, Vec2 to)
{
    const Vec2 opposite = cornersOf(part).at((corner + 2) % 4);
    return withCore(std::move(part), Box::between(opposite, to));
}

ShapePart withCornerAdded(const ShapePart& part, std::size_t side, Vec2 at)
{
    ShapePart result = withFreeCorners(part);
    result.points.insert(result.points.begin() + static_cast<std::ptrdiff_t>(side) + 1, tidied(at));
    return result;
}

ShapePart withCornerRemoved(const ShapePart& part, std::size_t corner)
{
    ShapePart result = withFreeCorners(part);
    result.points.erase(result.points.begin() + static_cast<std::ptrdiff_t>(corner));
    return result;
}

std::size_t sideCountOf(const ShapePart& part)
{
    if (part.kind == ShapePart::Kind::Rect) return 4;
    if (part.kind == ShapePart::Kind::Circle || part.kind == ShapePart::Kind::Capsule) return 0;
    return part.kind == ShapePart::Kind::Chain && !part.loop ? part.points.size() - 1 : part.points.size();
}

Vec2 nearestOnSegment(Vec2 from, Vec2 to, Vec2 point)
{
    const shapes::Point start = shapes::Point::of(from);
    const shapes::Point way = shapes::Point::of(to) - start;
    const double share = from == to ? 0 : dot(shapes::Point::of(point) - start, way) / dot(way, way);
    return (start + way * std::clamp(share, 0.0, 1.0)).rounded();
}

}  // namespace broadscope
