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

namespace broadscope {

/// All of a level but its objects. It is small, so an edit to any part of it swaps the whole.
struct Setup {
    Space space;
    Vec2 gravity;
    std::optional<Box> view;  ///< Bullets retire outside it. The world's bounds by default.
    std::optional<Key> viewFollows;
    std::vector<TypeDef> types;
    TypeMatrix matrix;
    std::map<TypePair, Reaction> reactions;
    BroadPhaseSettings broadPhase;
    std::vector<Weapon> weapons;
    std::vector<ScriptStep> script;
    Faults faults;
    std::optional<MapLink> link;
    std::string unityMatrix;  ///< As it was imported, so that an export keeps the bits of the layers that have no name.
    Extras extras;

    [[nodiscard]] const TypeDef& operator[](TypeId type) const { return types.at(indexOf(type)); }
    [[nodiscard]] TypeDef& operator[](TypeId type) { return types.at(indexOf(type)); }
    [[nodiscard]] std::optional<TypeId> findType(std::string_view name) const;
    [[nodiscard]] Colour colourOf(TypeId type) const { return (*this)[type].colour.value_or(defaultColour(type)); }

    /// A default colour that no other type has, while there is one.
    [[nodiscard]] Colour unusedColour(TypeId forType) const;

    /// Adds it unless it is there. Nothing if the level has as many types as it may.
    std::optional<TypeId> ensureType(std::string_view name);

    [[nodiscard]] const Weapon* findWeapon(Key key) const;
    [[nodiscard]] Weapon* findWeapon(Key key);
    [[nodiscard]] const Reaction* reactionOf(TypePair cell) const;

    /// Whether bodies of these types are solid to each other, given that the types interact.
    [[nodiscard]] bool blocksBodies(TypePair cell) const;

    [[nodiscard]] Box startView() const { return view.value_or(space.bounds); }

    friend bool operator==(const Setup&, const Setup&) = default;
};

/// The document, as plain values: how things start, never the state of play.
struct Level {
    Setup setup;
    std::vector<LevelObject> objects;  ///< In the order of their keys, which is the order in the file.
    std::size_t keysUsed = 0;
    Recording recording;  ///< Of a saved run.

    Key takeKey() { return keyAt(keysUsed++); }

    /// Gives it a key.
    LevelObject& add(LevelObject object);
    Weapon& add(Weapon weapon);

    [[nodiscard]] const LevelObject* find(Key key) const;

    /// Searches all the objects.
    [[nodiscard]] const LevelObject* find(std::string_view id) const;

    [[nodiscard]] const LevelObject* firstPlayer() const;

    /// The id of an object or a weapon, which must exist.
    [[nodiscard]] const std::string& idOf(Key key) const;

    /// The objects of a type, and the weapons that fire it.
    [[nodiscard]] std::vector<Key> itemsOfType(TypeId type) const;

    /// Objects and pool slots: what counts toward the object limit.
    [[nodiscard]] std::size_t slotCount() const;

    /// Where the weapon's first bullet would be.
    [[nodiscard]] Box muzzleOf(const Weapon& weapon) const;
};

}  // namespace broadscope
