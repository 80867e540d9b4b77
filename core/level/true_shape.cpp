#include "core/level/true_shape.h"

#include <stdexcept>

namespace broadscope {

shapes::Collider ShapePart::collider() const
{
    switch (kind) {
    case Kind::Circle: return shapes::Collider::circle(radius, centre);
    case Kind::Rect: return shapes::Collider::rect(size, centre, radius);
    case Kind::Polygon: return shapes::Collider::polygon(points, radius);
    case Kind::Chain: return shapes::Collider::chain(points, loop, radius);
    case Kind::Capsule: break;
    }
    if (points.size() != 2) throw std::invalid_argument("broadscope: a capsule must have two ends");
    return shapes::Collider::capsule(points[0], points[1], radius);
}

std::optional<std::pair<std::size_t, std::size_t>> ShapePart::crossing() const
{
    if (kind != Kind::Polygon) return std::nullopt;
    shapes::Outline outline;
    for (const Vec2 point : points) outline.push_back(shapes::Point::of(point));
    return shapes::isFlat(outline) ? std::nullopt : shapes::findCrossing(outline);
}

TrueShape::TrueShape(std::vector<ShapePart> parts)
{
    std::vector<shapes::Collider> colliders;
    colliders.reserve(parts.size());
    for (const ShapePart& part : parts) colliders.push_back(part.collider());
    m_data = std::make_shared<const Data>(
        Data{std::move(parts), colliders.size() == 1 ? colliders.front() : shapes::Collider::compound(colliders)});
}

TrueShape TrueShape::scaledBy(Vec2 factors) const
{
    const auto scaled = [factors](Vec2 point) { return Vec2{point.x * factors.x, point.y * factors.y}; };
    std::vector<ShapePart> result = m_data->parts;
    for (ShapePart& part : result) {
        part.centre = scaled(part.centre);
        part.size = scaled(part.size);
        part.radius *= std::min(factors.x, factors.y);
        for (Vec2& point : part.points) point = scaled(point);
        // Rounding can make a sliver of a polygon cross itself. Its outline is then all that is left of it.
        if (!part.crossing()) continue;
        part.kind = ShapePart::Kind::Chain;
        part.loop = true;
    }
    return TrueShape(std::move(result));
}

}  // namespace broadscope
