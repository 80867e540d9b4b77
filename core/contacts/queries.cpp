#include "core/contacts/queries.h"

#include "core/shapes/laps.h"

#include <limits>

namespace broadscope {
namespace {

/// Returns the box grown by more than the rounding error of its coordinates, so that nothing at its edge is lost.
Box withMargin(const Box& box, const Space& space)
{
    const Box all = space.wraps() ? united(box, space.bounds) : box;
    const float furthest = std::max({std::abs(all.x), std::abs(all.y), std::abs(all.right()), std::abs(all.bottom())});
    return box.grownBy(1e-3F + 8 * std::numeric_limits<float>::epsilon() * furthest);
}

void requireValidQuery(const Box& bounds, const Space& space)
{
    constexpr float mostLaps = 64;
    requireValid("the box round the query", bounds);
    if (space.wraps() &&
        (bounds.width > mostLaps * space.bounds.width || bounds.height > mostLaps * space.bounds.height))
        throw std::invalid_argument("broadscope: the query is more than 64 times as long as the wrapping world");
}

/// Returns the part of an object's box whose copies need testing. In a wrapping world, two laps of a plain box already
/// cover all that a longer one does.
Box lappingPartOf(const Object& object, const Space& space)
{
    if (!space.wraps() || object.hasShape) return object.box;
    return Box::at(object.box.position(), {std::min(object.box.width, 2 * space.bounds.width),
                                           std::min(object.box.height, 2 * space.bounds.height)});
}

/// Collects the objects that the strategy finds in some areas.
class QueryCandidates {
public:
    explicit QueryCandidates(const CollisionWorld& world) : m_world(world)
    {
        // The strategy has not filed these where they are now.
        world.objects().forEachChangedSinceSearch([this](Slot slot) { m_slots.push_back(slot); });
    }

    void addThoseIn(const Box& area)
    {
        // A strategy files a box where it begins within the world, so it may reach up to a lap past the far side.
        const Space& space = m_world.scene().space;
        const Box filed = Box::at(space.bounds.position(), space.bounds.size() * 2);
        const Box grown = withMargin(area, space);
        shapes::forEachLap(filed, grown, space, [&](shapes::Point offset) {
            m_world.broadPhase().gather(m_world.scene(), grown.movedBy(offset.rounded()), m_slots);
            if (m_slots.size() > 4 * std::size_t{m_world.objects().slotCount()}) dropRepeats();
        });
    }

    /// Calls `test(id, shape)` for each active one of these types, and for each copy of it that may touch `bounds`.
    /// Returns how many objects were looked at.
    template <typename Test>
    Count testEach(const Box& bounds, const TypeSet& types, Test test)
    {
        dropRepeats();
        const Scene& scene = m_world.scene();
        const Box grown = withMargin(bounds, scene.space);
        for (const Slot slot : m_slots) {
            const Object& object = scene.objects.inSlot(slot);
            if (!object.active || !types.contains(object.type)) continue;
            const shapes::PlacedShape shape = scene.objects.placedShapeIn(slot);
            shapes::forEachLap(grown, lappingPartOf(object, scene.space), scene.space, [&](shapes::Point offset) {
                if (scene.space.wraps() || overlaps(grown, object.box))
                    test(scene.objects.idOf(slot), shape.shiftedBy(offset));
            });
        }
        return m_slots.size();
    }

private:
    void dropRepeats()
    {
        std::ranges::sort(m_slots);
        m_slots.erase(std::unique(m_slots.begin(), m_slots.end()), m_slots.end());
    }

    const CollisionWorld& m_world;
    std::vector<Slot> m_slots;
};

AreaQueryResult queryArea(const CollisionWorld& world, const shapes::PlacedShape& area, const Box& bounds,
                          const TypeSet& types)
{
    requireValidQuery(bounds, world.scene().space);
    QueryCandidates candidates(world);
    candidates.addThoseIn(bounds);
    AreaQueryResult result;
    result.visited = candidates.testEach(bounds, types, [&](ObjectId id, const shapes::PlacedShape& shape) {
        if ((result.hits.empty() || result.hits.back() != id) && shapes::overlaps(area, shape))
            result.hits.push_back(id);
    });
    return result;
}

}  // namespace

RayQueryResult queryRay(const CollisionWorld& world, Vec2 from, Vec2 to, const TypeSet& types)
{
    requireFinite("the start of the ray", from);
    requireFinite("the end of the ray", to);
    const Box bounds = Box::between(from, to);
    requireValidQuery(bounds, world.scene().space);

    // A slanting ray is covered by a line of small boxes, which hold far fewer objects than the box round it all.
    constexpr float shortestStretch = 32;
    constexpr float mostStretches = 64;
    const int stretches =
        static_cast<int>(std::clamp(std::min(bounds.width, bounds.height) / shortestStretch, 1.0F, mostStretches));
    const auto pointAt = [&](int stretch) {
        const shapes::Point start = shapes::Point::of(from);
        return (start + (shapes::Point::of(to) - start) * (static_cast<double>(stretch) / stretches)).rounded();
    };
    QueryCandidates candidates(world);
    for (int stretch = 0; stretch < stretches; ++stretch)
        candidates.addThoseIn(Box::between(pointAt(stretch), pointAt(stretch + 1)));

    RayQueryResult result;
    result.visited = candidates.testEach(bounds, types, [&](ObjectId id, const shapes::PlacedShape& shape) {
        const std::optional<shapes::RayHit> hit = shapes::castRay(shape, from, to);
        if (!hit) return;
        if (result.hits.empty() || result.hits.back().id != id) return result.hits.push_back({*hit, id});
        if (hit->fraction < result.hits.back().fraction) result.hits.back() = {*hit, id};
    });
    std::ranges::stable_sort(result.hits, {}, &shapes::RayHit::fraction);
    return result;
}

AreaQueryResult queryPoint(const CollisionWorld& world, Vec2 point, const TypeSet& types)
{
    return queryBox(world, Box::at(point, {}), types);
}

AreaQueryResult queryBox(const CollisionWorld& world, const Box& box, const TypeSet& types)
{
    return queryArea(world, shapes::PlacedShape(box), box, types);
}

AreaQueryResult queryCircle(const CollisionWorld& world, Vec2 centre, float radius, const TypeSet& types)
{
    return queryShape(world, shapes::Collider::circle(radius), {centre}, types);
}

AreaQueryResult queryShape(const CollisionWorld& world, const shapes::Collider& collider, shapes::Pose pose,
                           const TypeSet& types)
{
    return queryArea(world, {collider, pose}, collider.boundsAt(pose.transform()), types);
}

}  // namespace broadscope
