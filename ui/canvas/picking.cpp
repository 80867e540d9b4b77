#include "ui/canvas/picking.h"

#include "core/frame/frame.h"
#include "core/shapes/narrow_phase.h"

#include <QLineF>

namespace broadscope::ui {

namespace {

/// Returns true if the object in a slot, or a copy of it across a seam, overlaps an area by its true shape.
bool reachesInto(const Frame& frame, Slot slot, const Box& area)
{
    const Box& box = frame.objects[slot].box;
    bool found = false;
    forEachCopy(box, frame.setup->space, [&](const Box& copy) {
        if (found || !overlaps(copy, area)) return;
        const shapes::Point lap = shapes::Point::of(copy.position() - box.position());
        found = frame.trueShapeIn(slot) == nullptr ||
                shapes::overlaps(frame.placedShapeIn(slot).shiftedBy(lap), shapes::PlacedShape(area));
    });
    return found;
}

/// Returns a key by which the object that a click is most likely meant for sorts first. An object that contains the
/// point comes before one that is only near it, unless the near one is too small or too thin to click.
std::tuple<bool, float, Slot> pickingOrderOf(const Frame& frame, Slot slot, Vec2 at, float slack)
{
    const Box& box = frame.objects[slot].box;
    const TrueShape* shape = frame.trueShapeIn(slot);
    const auto isLine = [slack](const ShapePart& part) {
        return (part.kind == ShapePart::Kind::Chain || part.kind == ShapePart::Kind::Capsule) && part.radius <= slack;
    };
    if (shape != nullptr && std::ranges::all_of(shape->parts(), isLine))
        return {false, (box.width + box.height) * slack, ~slot};
    const bool contains = shape != nullptr ? reachesInto(frame, slot, Box::at(at, {})) : box.contains(at);
    return {!contains && std::min(box.width, box.height) > 2 * slack, box.width * box.height, ~slot};
}

}  // namespace

std::vector<Slot> slotsAt(const Frame& frame, const Camera& camera, QPointF point)
{
    const Vec2 at = camera.toWorld(point);
    const float slack = camera.inWorld(3);
    const Box reach = Box::at(at, {}).grownBy(slack);
    std::vector<Slot> found;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (object.isPresent() && reachesInto(frame, slot, reach) && isShown(frame, object)) found.push_back(slot);
    }
    std::ranges::sort(found, {}, [&](Slot slot) { return pickingOrderOf(frame, slot, at, slack); });
    return found;
}

QPointF badgeOf(const Frame& frame, const Camera& camera, const PoolSnapshot& pool)
{
    const std::optional<Key> owner = frame.setup->findWeapon(pool.weapon)->owner;
    const std::optional<Slot> slot = owner ? frame.slotOf({*owner}) : std::nullopt;
    if (!slot) return camera.toScreen(pool.muzzle.centre());
    double earlier = 0;
    for (const Weapon& weapon : frame.setup->weapons) {
        if (weapon.key == pool.weapon) break;
        if (weapon.owner == owner) ++earlier;
    }
    const QRectF box = camera.toScreen(frame.objects[*slot].box);
    return {box.center().x() + earlier * (2 * badgeRadius + 2), box.top() - badgeRadius - 7};
}

std::vector<Identity> pickAt(const Frame& frame, const Camera& camera, QPointF point)
{
    std::vector<Identity> found;
    for (const PoolSnapshot& pool : armedPools(frame)) {
        if (QLineF(badgeOf(frame, camera, pool), point).length() <= badgeRadius + 1) found.push_back({pool.weapon});
    }
    std::vector<Slot> under = slotsAt(frame, camera, point);
    // A bullet that flies past should not steal a click meant for an object.
    std::stable_partition(under.begin(), under.end(), [&](Slot slot) { return !frame.objects[slot].pooled; });
    for (const Slot slot : under) {
        if (!(*frame.setup)[frame.objects[slot].type].locked) found.push_back(frame.objects[slot].identity);
    }
    return found;
}

std::vector<Identity> pickWithin(const Frame& frame, const Box& band)
{
    std::vector<Identity> found;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (object.pooled || !isShown(frame, object) || (*frame.setup)[object.type].locked) continue;
        if (reachesInto(frame, slot, band)) found.push_back(object.identity);
    }
    for (const PoolSnapshot& pool : armedPools(frame)) {
        if (!frame.setup->findWeapon(pool.weapon)->owner && overlaps(pool.muzzle, band)) found.push_back({pool.weapon});
    }
    return found;
}

}  // namespace broadscope::ui
