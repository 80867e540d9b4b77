#pragma once

#include "core/level/type_def.h"

namespace broadscope {

/// Godot's `collision_layer` and `collision_mask`.
struct LayerAndMask {
    std::uint32_t layer = 1;
    std::uint32_t mask = 1;

    [[nodiscard]] constexpr bool sees(LayerAndMask other) const { return (mask & other.layer) != 0; }
    friend constexpr auto operator<=>(const LayerAndMask&, const LayerAndMask&) = default;
};

/// What a map says about one kind of tile or object. The importer guesses its role from these.
struct KindFacts {
    /// The kind of body that an engine's scene gives it. A map from a level editor leaves that unstated.
    enum class Physics : std::uint8_t { Unstated, None, Static, Character, Rigid, Area };

    std::string className;   ///< Its class, or the name of its entity or IntGrid value.
    std::string objectName;  ///< The name that its objects share, without the numbers that tell them apart.
    std::string group;       ///< The names of its tags, or of the groups that its layer is in.
    std::optional<bool> saysSolid;
    std::optional<bool> layerSaysSolid;
    std::optional<TypeRole> statedRole;
    bool hasShapes = false;  ///< Its tile has collision shapes.
    bool hasSprite = false;
    bool isIntGrid = false;
    bool isPoint = false;  ///< None of its objects has a size.
    bool scrolls = false;  ///< Its layer has parallax.
    bool isLoose = false;  ///< It is a dynamic body.
    Physics physics = Physics::Unstated;
    std::optional<LayerAndMask> filter;
};

}  // namespace broadscope
