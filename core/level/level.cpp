#include "core/level/level.h"

#include <stdexcept>

namespace broadscope {

std::optional<TypeId> Setup::findType(std::string_view name) const
{
    const auto found = std::ranges::find(types, name, &TypeDef::name);
    if (found == types.end()) return std::nullopt;
    return typeAt(static_cast<std::size_t>(found - types.begin()));
}

Colour Setup::unusedColour(TypeId forType) const
{
    for (std::size_t candidate = indexOf(forType); candidate < indexOf(forType) + types.size(); ++candidate) {
        const Colour colour = defaultColour(typeAt(candidate % limits::types));
        bool used = false;
        for (std::size_t other = 0; other < types.size(); ++other)
            used = used || (typeAt(other) != forType && colourOf(typeAt(other)) == colour);
        if (!used) return colour;
    }
    return defaultColour(forType);
}

std::optional<TypeId> Setup::ensureType(std::string_view name)
{
    if (const auto existing = findType(name)) return existing;
    if (types.size() >= limits::types) return std::nullopt;
    types.push_back({.name = std::string(name)});
    return typeAt(types.size() - 1);
}

const Weapon* Setup::findWeapon(Key key) const
{
    const auto found = std::ranges::find(weapons, key, &Weapon::key);
    return found == weapons.end() ? nullptr : &*found;
}

Weapon* Setup::findWeapon(Key key)
{
    const auto found = std::ranges::find(weapons, key, &Weapon::key);
    return found == weapons.end() ? nullptr : &*found;
}

const Reaction* Setup::reactionOf(TypePair cell) const
{
    const auto found = reactions.find(cell);
    return found == reactions.end() ? nullptr : &found->second;
}

bool Setup::blocksBodies(TypePair cell) const
{
    const Reaction* reaction = reactionOf(cell);
    return reaction == nullptr || reaction->kind == ReactionKind::Block;
}

LevelObject& Level::add(LevelObject object)
{
    object.key = takeKey();
    return objects.emplace_back(std::move(object));
}

Weapon& Level::add(Weapon weapon)
{
    weapon.key = takeKey();
    return setup.weapons.emplace_back(std::move(weapon));
}

const LevelObject* Level::find(Key key) const
{
    const auto found = std::ranges::lower_bound(objects, key, {}, &LevelObject::key);
    return found != objects.end() && found->key == key ? &*found : nullptr;
}

const LevelObject* Level::find(std::string_view id) const
{
    const auto found = std::ranges::find(objects, id, &LevelObject::id);
    return found == objects.end() ? nullptr : &*found;
}

const LevelObject* Level::firstPlayer() const
{
    const auto found =
        std::ranges::find_if(objects, [](const LevelObject& object) { return object.behaviour.isPlayer(); });
    return found == objects.end() ? nullptr : &*found;
}

const std::string& Level::idOf(Key key) const
{
    if (const LevelObject* object = find(key)) return object->id;
    if (const Weapon* weapon = setup.findWeapon(key)) return weapon->id;
    throw std::out_of_range("the level has no object or weapon with this key");
}

std::vector<Key> Level::itemsOfType(TypeId type) const
{
    std::vector<Key> keys;
    for (const LevelObject& object : objects) {
        if (object.type == type) keys.push_back(object.key);
    }
    for (const Weapon& weapon : setup.weapons) {
        if (weapon.pool.type == type) keys.push_back(weapon.key);
    }
    return keys;
}

std::size_t Level::slotCount() const
{
    std::size_t count = objects.size();
    for (const Weapon& weapon : setup.weapons) count += weapon.pool.capacity;
    return count;
}

Box Level::muzzleOf(const Weapon& weapon) const
{
    const LevelObject* owner = weapon.owner ? find(*weapon.owner) : nullptr;
    return weapon.muzzle(owner != nullptr ? std::optional(owner->box) : std::nullopt);
}

}  // namespace broadscope
