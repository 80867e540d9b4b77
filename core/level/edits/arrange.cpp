#include "core/level/edits/arrange.h"

#include "core/level/edits/reshape.h"

namespace broadscope {
namespace {

void spread(std::vector<Placement>& placements, const Box& bounds, float Box::*start, float Box::*length)
{
    std::ranges::stable_sort(placements, {},
                             [&](const Placement& item) { return item.box.*start + item.box.*length / 2; });
    float gaps = bounds.*length;
    for (const Placement& item : placements) gaps -= item.box.*length;
    float next = bounds.*start;
    for (Placement& item : placements) {
        item.box.*start = next;
        next += item.box.*length + gaps / static_cast<float>(placements.size() - 1);
    }
}

}  // namespace

Vec2 withinLimits(Vec2 vector)
{
    return {std::clamp(vector.x, -limits::coordinate, limits::coordinate),
            std::clamp(vector.y, -limits::coordinate, limits::coordinate)};
}

Box withinLimits(const Box& box)
{
    return Box::at(withinLimits(box.position()), withinLimits(box.size()));
}

LevelObject placedAt(LevelObject object, const Placement& placement)
{
    if (placement.shape) object.setShape(placement.shape, placement.pose);
    if (!object.trueShape) {
        object.box = withinLimits(placement.box);
        return object;
    }
    const Box& box = placement.box;
    Vec2 offset = box.position() - object.box.position();
    if (box.size() != object.box.size()) {
        const auto ratio = [](float wanted, float now) { return now > 0 ? double{wanted} / now : 1; };
        const shapes::Point world{ratio(box.width, object.box.width), ratio(box.height, object.box.height)};
        // A lone circle looks the same at any angle, so it is stretched as if it were not turned.
        const std::span<const ShapePart> parts = object.trueShape.parts();
        const bool isCircle = parts.size() == 1 && parts.front().kind == ShapePart::Kind::Circle;
        const shapes::Point axis = shapes::Transform::axisAt(isCircle ? 0 : object.pose.angle);
        const shapes::Point own{std::hypot(axis.x * world.x, axis.y * world.y),
                                std::hypot(axis.y * world.x, axis.x * world.y)};
        object.setShape(stretched(object.trueShape, own.rounded()), object.pose);
        offset = box.centre() - object.box.centre();
    }
    const auto moved = [](float from, float by) { return by == 0 ? from : tidied(from + by); };
    const Vec2 at{moved(object.pose.at.x, offset.x), moved(object.pose.at.y, offset.y)};
    object.setShape(object.trueShape, {withinLimits(at), object.pose.angle});
    return object;
}

void putMuzzleAt(Weapon& weapon, Vec2 corner)
{
    weapon.at = withinLimits(weapon.shape ? tidied(corner - weapon.shape.boundsAt({}).position()) : corner);
}

Edit placeItems(const Level& level, std::span<const Placement> placements)
{
    Edit edit;
    for (const Placement& placement : placements) {
        if (const LevelObject* object = level.find(placement.key)) {
            edit.put(placedAt(*object, placement));
        } else if (const Weapon* weapon = level.setup.findWeapon(placement.key); weapon != nullptr && !weapon->owner) {
            if (!edit.setup) edit.setup = level.setup;
            putMuzzleAt(*edit.setup->findWeapon(placement.key), placement.box.position());
        }
    }
    return edit;
}

Box boundsOf(std::span<const Placement> placements)
{
    Box bounds = placements.front().box;
    for (const Placement& item : placements) bounds = united(bounds, item.box);
    return bounds;
}

std::vector<Placement> arranged(std::vector<Placement> placements, Arrangement how)
{
    if (placements.size() < 2) return placements;
    const Box bounds = boundsOf(placements);
    const auto align = [&](float Box::*start, float Box::*length, float share) {
        for (Placement& item : placements)
            item.box.*start = bounds.*start + (bounds.*length - item.box.*length) * share;
    };
    switch (how) {
    case Arrangement::Left: align(&Box::x, &Box::width, 0); break;
    case Arrangement::Centre: align(&Box::x, &Box::width, 0.5F); break;
    case Arrangement::Right: align(&Box::x, &Box::width, 1); break;
    case Arrangement::Top: align(&Box::y, &Box::height, 0); break;
    case Arrangement::Middle: align(&Box::y, &Box::height, 0.5F); break;
    case Arrangement::Bottom: align(&Box::y, &Box::height, 1); break;
    case Arrangement::SpreadAcross: spread(placements, bounds, &Box::x, &Box::width); break;
    case Arrangement::SpreadDown: spread(placements, bounds, &Box::y, &Box::height); break;
    }
    return placements;
}

}  // namespace broadscope
