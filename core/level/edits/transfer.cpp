#include "core/level/edits/transfer.h"

#include "core/base/text.h"
#include "core/level/unique_ids.h"

namespace broadscope {
namespace {

/// Adds the types that the fragment uses and the setup lacks. Returns false if that would pass the limit on types.
bool adoptTypes(Setup& setup, const Level& fragment)
{
    const Setup& other = fragment.setup;
    TypeSet used;
    for (const LevelObject& object : fragment.objects) used.set(object.type);
    for (const Weapon& weapon : other.weapons) used.set(weapon.pool.type);

    const std::size_t firstNew = setup.types.size();
    for (std::size_t index = 0; index < other.types.size(); ++index) {
        const TypeDef& type = other.types[index];
        if (!used.contains(typeAt(index)) || setup.findType(type.name)) continue;
        if (setup.types.size() == limits::types) return false;
        setup.types.push_back({.name = type.name,
                               .swept = type.swept,
                               .colour = other.colourOf(typeAt(index)),
                               .extras = type.extras,
                               .role = type.role});
    }
    forEachCell(other.types.size(), [&](TypePair theirs) {
        if (!other.matrix.interacts(theirs)) return;
        const auto first = setup.findType(other[theirs.first()].name);
        const auto second = setup.findType(other[theirs.second()].name);
        if (!first || !second || indexOf(std::max(*first, *second)) < firstNew) return;
        setup.matrix.set({*first, *second}, true);
        if (const Reaction* reaction = other.reactionOf(theirs)) {
            setup.reactions[{*first, *second}] = *second < *first ? reaction->mirrored() : *reaction;
        }
    });
    return true;
}

}  // namespace

Level extractItems(const Level& level, std::span<const Placement> items)
{
    Level fragment{.keysUsed = level.keysUsed};
    fragment.setup.types = level.setup.types;
    fragment.setup.matrix = level.setup.matrix;
    fragment.setup.reactions = level.setup.reactions;
    for (const Placement& item : items) {
        const LevelObject* object = level.find(item.key);
        if (object != nullptr) fragment.objects.push_back(placedAt(*object, item));
    }
    std::ranges::sort(fragment.objects, {}, &LevelObject::key);
    for (Weapon weapon : level.setup.weapons) {
        const auto item = std::ranges::find(items, weapon.key, &Placement::key);
        const bool ridesAlong = weapon.owner && fragment.find(*weapon.owner) != nullptr;
        if (!ridesAlong && item == items.end()) continue;
        if (!ridesAlong) {
            weapon.owner.reset();
            putMuzzleAt(weapon, item->box.position());
        }
        fragment.setup.weapons.push_back(weapon);
    }
    return fragment;
}

Result<Addition> insertItems(const Level& level, const Level& fragment, Vec2 offset)
{
    if (const auto error = objectLimitError(level, fragment.slotCount())) return *error;
    Setup setup = level.setup;
    if (!adoptTypes(setup, fragment))
        return Diagnostic{.cause = "The level would go past the limit of " + counted(limits::types, "type") + '.'};
    std::vector<std::optional<TypeId>> ourType;
    for (const TypeDef& type : fragment.setup.types) ourType.push_back(setup.findType(type.name));
    const auto ourKey = [&](std::optional<Key> theirs) -> std::optional<Key> {
        const LevelObject* object = theirs ? fragment.find(*theirs) : nullptr;
        if (object == nullptr) return std::nullopt;
        return keyAt(level.keysUsed + static_cast<std::size_t>(object - fragment.objects.data()));
    };

    UniqueIds ids(level);
    Addition addition;
    const auto takeKey = [&] { return addition.keys.emplace_back(keyAt(level.keysUsed + addition.keys.size())); };
    for (LevelObject object : fragment.objects) {
        object.key = takeKey();
        object.id = ids.take(object.id);
        object.type = ourType[indexOf(object.type)].value();
        object = placedAt(object, {.box = object.box.movedBy(offset)});
        object.behaviour.target = ourKey(object.behaviour.target);
        forgetSource(object);
        addition.edit.put(object);
    }
    for (const Weapon& theirs : fragment.setup.weapons) {
        Weapon& weapon = setup.weapons.emplace_back(theirs);
        weapon.key = takeKey();
        weapon.id = ids.takeForWeapon(weapon.id);
        weapon.owner = ourKey(weapon.owner);
        if (!weapon.owner) weapon.at = withinLimits(weapon.at + offset);
        weapon.pool.type = ourType[indexOf(theirs.pool.type)].value();
        weapon.pool.stopsOn = {};
        for (std::size_t index = 0; index < ourType.size(); ++index) {
            if (ourType[index] && theirs.pool.stopsOn.contains(typeAt(index))) weapon.pool.stopsOn.set(*ourType[index]);
        }
    }
    if (setup != level.setup) addition.edit.setup = std::move(setup);
    return addition;
}

}  // namespace broadscope
