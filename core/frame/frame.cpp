#include "core/frame/frame.h"

#include "core/level/unique_ids.h"

#include <charconv>

namespace broadscope {

std::string Frame::nameIn(Slot slot) const
{
    return objects[slot].isPresent() ? nameOf(objects[slot].identity) : "an object that is gone";
}

shapes::PlacedShape Frame::placedShapeIn(Slot slot) const
{
    const TrueShape* shape = trueShapeIn(slot);
    if (shape == nullptr) return shapes::PlacedShape(Path{objects[slot].box, objects[slot].from});
    return {shape->collider(), poses[slot].now, poses[slot].before};
}

bool Frame::isOneWay(Slot slot) const
{
    if (rules->of(slot).oneWay) return true;
    const FrameObject& object = objects[slot];
    return !object.pooled && ((*setup)[object.type].role == TypeRole::OneWay ||
                              std::ranges::binary_search(shapes->oneWay, object.identity.key));
}

Path Frame::reachOf(Slot slot) const
{
    const FrameObject& object = objects[slot];
    if (!pathMatters.contains(object.type)) return {object.box, object.box.position()};
    const TrueShape* shape = trueShapeIn(slot);
    if (shape == nullptr || poses[slot].now.angle == poses[slot].before.angle) return {object.box, object.from};
    return shapes::turningPath(shape->collider(), object.box, poses[slot].now, poses[slot].before);
}

std::optional<Slot> Frame::slotOf(Identity identity) const
{
    for (Slot slot = 0; slot < objects.size(); ++slot) {
        if (objects[slot].identity == identity && objects[slot].isPresent()) return slot;
    }
    return std::nullopt;
}

std::optional<Identity> Frame::identityNamed(std::string_view id) const
{
    for (const FrameObject& object : objects) {
        if (object.isPresent() && nameOf(object.identity) == id) return object.identity;
    }
    const Weapon* weapon = weaponOfBulletId(id, *setup);
    if (weapon == nullptr) return std::nullopt;
    Identity bullet{weapon->key};
    std::from_chars(id.data() + weapon->id.size() + 1, id.data() + id.size(), bullet.shot);
    return bullet.isBullet() ? std::optional(bullet) : std::nullopt;
}

bool Frame::wasPushed(Slot slot, std::optional<Slot> by) const
{
    const auto slotsOf = [](const SolidContact& push) { return std::pair(push.a, push.b); };
    const auto found = std::ranges::lower_bound(pushes, std::pair(slot, by.value_or(0)), {}, slotsOf);
    return found != pushes.end() && found->a == slot && found->b == by.value_or(found->b);
}

std::size_t Frame::timesReported(Slot a, Slot b) const
{
    const auto slotsOf = [](const FramePair& pair) { return std::pair(pair.slotA, pair.slotB); };
    const std::pair wanted(std::min(a, b), std::max(a, b));
    return static_cast<std::size_t>(std::ranges::upper_bound(pairs, wanted, {}, slotsOf) -
                                    std::ranges::lower_bound(pairs, wanted, {}, slotsOf));
}

}  // namespace broadscope
