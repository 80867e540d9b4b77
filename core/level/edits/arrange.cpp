#include "core/level/edits/arrange.h"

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

Edit placeItems(const Level& level, std::span<const Placement> placements)
{
    Edit edit;
    for (const Placement& placement : placements) {
        if (const LevelObject* found = level.find(placement.key)) {
            LevelObject object = *found;
            const Box box = withinLimits(placement.box);
            if (object.trueShape) object.moveBy(box.position() - object.box.position());
            if (!object.trueShape) object.box = box;
            edit.put(object);
        } else if (const Weapon* weapon = level.setup.findWeapon(placement.key); weapon != nullptr && !weapon->owner) {
            if (!edit.setup) edit.setup = level.setup;
            edit.setup->findWeapon(placement.key)->at =
                withinLimits(placement.box.position() - (level.muzzleOf(*weapon).position() - weapon->at));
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
