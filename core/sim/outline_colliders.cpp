#include "core/sim/outline_colliders.h"

namespace broadscope {
namespace {

shapes::Collider colliderOfOutline(const Shape& shape, Vec2 size)
{
    std::vector<Vec2> points;
    shapes::Outline outline;
    for (const Vec2 point : shape.points)
        outline.push_back(shapes::Point::of(points.emplace_back(Shape::within(Box::at({}, size), point))));
    // An outline that crosses itself has no clear inside, so only its edges count.
    const bool isPolygon = shape.closed && points.size() > 2 && !shapes::findCrossing(outline);
    return isPolygon ? shapes::Collider::polygon(points) : shapes::Collider::chain(points, shape.closed);
}

}  // namespace

void OutlineColliders::set(Key key, const Shape& shape)
{
    if (shape.points.size() < 2 || shape.points.size() > shapes::Collider::mostPoints) {
        m_entries.erase(key);
    } else if (Entry& entry = m_entries[key]; entry.shape != shape) {
        entry = {shape};
    }
}

const shapes::Collider* OutlineColliders::find(Key key, Vec2 size)
{
    const auto found = m_entries.find(key);
    if (found == m_entries.end()) return nullptr;
    Entry& entry = found->second;
    if (!entry.collider || entry.size != size) entry.collider = colliderOfOutline(entry.shape, size);
    entry.size = size;
    return &*entry.collider;
}

}  // namespace broadscope
