#pragma once

#include "core/formats/map/map.h"
#include "core/formats/map/solid_mask.h"
#include "core/formats/map/vocabulary.h"

#include <span>

/// What the rules in guess_rules.cpp look at.
namespace broadscope {

/// A role for each of a map's kinds, or nothing where it has not been decided.
using KindRoles = std::span<const std::optional<TypeRole>>;

/// What is known of a layer from all the kinds on it.
struct LayerEvidence {
    Meaning meaning = Meaning::None;
    bool marksSolid = false;  ///< Something on it has a property that makes it solid.
    bool marksNotSolid = false;
    bool namesSolid = false;     ///< Something on it is called "solid" or the like.
    bool hasPlainSolid = false;  ///< Something on it is solid by its name or the layer's, and is no platform.
    bool isMixed = false;        ///< It holds the player, enemies or pickups, so its name says little of the rest.
    bool fillsMap = false;
    bool isLowest = false;  ///< No other layer of cells lies under it.
    /// Much of it lies where something is known to be solid, or the map states about as much collision elsewhere.
    bool isOverruled = false;
};

/// What is known of a whole map.
class MapEvidence {
public:
    explicit MapEvidence(const Map& map);

    /// Takes in the roles that have been decided so far.
    void learn(KindRoles roles);

    [[nodiscard]] Meaning meaningOfKind(std::size_t kind) const { return m_meanings[kind]; }
    [[nodiscard]] const LayerEvidence& layerOf(std::size_t kind) const { return m_layers[m_layerOfKind[kind]]; }

    /// Returns true if something fixed is solid.
    [[nodiscard]] bool hasSolid() const { return m_hasSolid; }
    /// Returns true if tiles or plain shapes are solid, so that the map lays out its own collision.
    [[nodiscard]] bool hasCollision() const { return m_hasCollision; }

    /// Returns true if an IntGrid layer is named as the collision.
    [[nodiscard]] bool hasCollisionGrid() const { return m_hasCollisionGrid; }

private:
    void measureCover(KindRoles roles);

    const Map& m_map;
    bool m_hasSolid = false;
    bool m_hasCollision = false;
    bool m_hasCollisionGrid = false;
    std::vector<Meaning> m_meanings;
    std::vector<std::size_t> m_layerOfKind;
    std::vector<LayerEvidence> m_layers;
};

/// How a map's solid things and its objects lie, if it is taken to be seen from the side.
struct LayoutEvidence {
    LayoutEvidence(const Map& map, KindRoles roles);

    std::size_t standers = 0;  ///< Players, enemies, doors and the like, which stand on the ground in a side view.
    std::size_t standing = 0;  ///< Those of them that have something solid just below.
    std::size_t hanging = 0;   ///< Those that have something solid just above.
    std::size_t doors = 0;
    std::size_t standingDoors = 0;  ///< Those that are in the open, with something solid just below.
    /// How many tiles the start lies above the ground. It is infinite with no ground there.
    std::optional<float> startHeight;
    float topRow = 0;  ///< The share of the map's top edge that is solid.
    float bottomRows = 0;
    float floorShare = 0.5F;  ///< The share of the solids' open sides that face up or down.
    bool hasSolid = false;

private:
    void measureObjects(const Map& map, KindRoles roles, const SolidMask& mask);
    void measureTerrain(const Map& map, const SolidMask& mask);
};

}  // namespace broadscope
