#include "ui/canvas/picking.h"

#include "core/frame/frame.h"

#include <QLineF>

namespace broadscope::ui {

std::vector<Slot> slotsAt(const Frame& frame, const Camera& camera, QPointF point)
{
    const Vec2 at = camera.toWorld(point);
    const float slack = camera.inWorld(3);
    const Box reach = Box::at(at, {}).grownBy(slack);
    std::vector<Slot> found;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        bool hit = false;
        forEachCopy(object.box, frame.setup->space, [&](const Box& copy) { hit = hit || overlaps(copy, reach); });
        if (hit && object.isPresent() && isShown(frame, object)) found.push_back(slot);
    }
    // An object that contains the point comes before one that is only near it, unless the near one is too small to
    // click.
    std::ranges::sort(found, {}, [&](Slot slot) {
        const Box& box = frame.objects[slot].box;
        const bool merelyNear = !box.contains(at) && std::min(box.width, box.height) > 2 * slack;
        return std::tuple(merelyNear, box.width * box.height, ~slot);
    });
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
    for (const FrameObject& object : frame.objects) {
        if (object.pooled || !isShown(frame, object) || (*frame.setup)[object.type].locked) continue;
        if (overlaps(object.box, band)) found.push_back(object.identity);
    }
    for (const PoolSnapshot& pool : armedPools(frame)) {
        if (!frame.setup->findWeapon(pool.weapon)->owner && overlaps(pool.muzzle, band)) found.push_back({pool.weapon});
    }
    return found;
}

}  // namespace broadscope::ui
