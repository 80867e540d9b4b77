#pragma once

#include "core/broadphase/settings.h"
#include "core/geometry/space.h"
#include "core/level/fault_kind.h"
#include "core/level/level_object.h"
#include "core/level/map_link.h"
#include "core/level/reaction.h"
#include "core/level/recording.h"
#include "core/level/script.h"
#include "core/level/type_def.h"
#include "core/level/weapon.h"

#include <map>
#include <set>

namespace broadscope {

/// A stretch of the world's edge that leads to another level of the same project.
struct EdgeExit {
    Box area;
    std::string level;
    Vec2 shift;  ///< Converts a place in this level to the same place in that one.

    friend bool operator==(const EdgeExit&, const EdgeExit&) = default;
};

/// Everything in a level except its objects. It is small, so an edit to any part of it replaces all of it.
struct Setup {
    Space space;
    Vec2 gravity;
    std::optional<Box> view;  ///< Bullets are retired outside this area. It defaults to the world's bounds.
    std::optional<Key> viewFollows;
    std::vector<TypeDef> types;
    TypeMatrix matrix;
    std::map<TypePair, Reaction> reactions;
    BroadPhaseSettings broadPhase;
    std::vector<Weapon> weapons;
    std::vector<ScriptStep> script;
    Faults faults;
    std::optional<MapLink> link;
    /// The imported Unity matrix. It is kept so that an export preserves the bits of unnamed layers.
    std::string unityMatrix;
    Extras extras;
    bool pits = false;  ///< In a bouncing world, a platform player that reaches the bottom has fallen out.
    std::vector<EdgeExit> exits;
    std::set<std::string> hiddenLayers;  ///< The map's layers that the canvas does not draw.
    /// The most overlap tests that one frame should spend in one place. The cost map marks where it spends more.
    std::uint32_t testBudget = usualTestBudget;

    static constexpr std::uint32_t usualTestBudget = 100;

    [[nodiscard]] const TypeDef& operator[](TypeId type) const { return types.at(indexOf(type)); }
    [[nodiscard]] TypeDef& operator[](TypeId type) { return types.at(indexOf(type)); }
    [[nodiscard]] std::optional<TypeId> findType(std::string_view name) const;
    [[nodiscard]] Colour colourOf(TypeId type) const { return (*this)[type].colour.value_or(defaultColour(type)); }

    /// Returns a default colour that no other type uses, if any is left.
    [[nodiscard]] Colour unusedColour(TypeId forType) const;

    /// Returns the type with this name, adding it if needed. Returns nothing if the limit on types has been reached.
    std::optional<TypeId> ensureType(std::string_view name);

    [[nodiscard]] const Weapon* findWeapon(Key key) const;
    [[nodiscard]] Weapon* findWeapon(Key key);
    [[nodiscard]] const Reaction* reactionOf(TypePair cell) const;

    /// Returns true if bodies of these types are solid to each other, assuming that the types interact.
    [[nodiscard]] bool blocksBodies(TypePair cell) const;

    /// Returns true if an object holds only what comes down on it, by its own flag or by its type's role.
    [[nodiscard]] bool isOneWay(const LevelObject& object) const
    {
        return object.oneWay || (*this)[object.type].role == TypeRole::OneWay;
    }

    [[nodiscard]] Box startView() const { return view.value_or(space.bounds); }

    friend bool operator==(const Setup&, const Setup&) = default;
};

/// A level as plain values. It describes how things start, never the state of play.
struct Level {
    Setup setup;
    std::vector<LevelObject> objects;  ///< Sorted by key, which is also their order in the file.
    std::size_t keysUsed = 0;
    Recording recording;  ///< Empty unless the level is a saved run.

    Key takeKey() { return keyAt(keysUsed++); }

    /// Adds an object, and gives it a new key.
    LevelObject& add(LevelObject object);
    Weapon& add(Weapon weapon);

    [[nodiscard]] const LevelObject* find(Key key) const;

    /// Returns the object with this id, or null. It is a linear search.
    [[nodiscard]] const LevelObject* find(std::string_view id) const;

    [[nodiscard]] const LevelObject* firstPlayer() const;

    /// Returns the id of an object or a weapon. Throws `std::out_of_range` if there is none with this key.
    [[nodiscard]] const std::string& idOf(Key key) const;

    /// Returns the objects of a type, and the weapons whose bullets have that type.
    [[nodiscard]] std::vector<Key> itemsOfType(TypeId type) const;

    /// Returns the number of objects plus pool slots, which is what the object limit applies to.
    [[nodiscard]] std::size_t slotCount() const;

    /// Returns the box at which the weapon's first bullet would start.
    [[nodiscard]] Box muzzleOf(const Weapon& weapon) const;
};

}  // namespace broadscope
