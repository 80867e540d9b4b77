#pragma once

#include "core/base/enum_names.h"
#include "core/geometry/vec2.h"
#include "core/level/type_def.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace broadscope {

enum class MapRole : std::uint8_t { Solid, Passable, Skipped };

constexpr auto namesOf(MapRole /*tag*/)
{
    return nameList("solid", "passable", "skipped");
}

/// Whether a map is seen from the side, with gravity, or from above.
enum class MapView : std::uint8_t { Side, Top };

constexpr auto namesOf(MapView /*tag*/)
{
    return nameList("side", "top");
}

/// How to import one class of tile or object, or one IntGrid value, on one layer.
struct KindChoice {
    std::string layer;
    std::string name;
    bool cells = false;
    MapRole role = MapRole::Solid;
    std::string type;
    std::optional<TypeRole> as;  ///< What it is in the game. Without this, it is guessed to suit `role`.

    friend bool operator==(const KindChoice&, const KindChoice&) = default;
};

/// The role of one tile of a tileset, wherever it is painted.
struct TileChoice {
    std::string tileset;
    std::uint32_t tile = 0;
    TypeRole role = TypeRole::Solid;

    friend bool operator==(const TileChoice&, const TileChoice&) = default;
};

/// The role of whatever has a name: a layer, a class, an object, or a tile written as "tileset:number".
struct NamedRole {
    std::string name;
    TypeRole role = TypeRole::Solid;

    friend bool operator==(const NamedRole&, const NamedRole&) = default;
};

/// The user's choices for converting a map to a level.
struct ImportChoices {
    std::string level;  ///< The level to take from a map that has several. By default it is the first.
    /// The solid layers. If any are named, all other layers of cells are skipped. "*" names every layer of cells.
    std::vector<std::string> solid;
    bool merge = true;
    bool tileShapes = true;
    std::vector<KindChoice> kinds;  ///< Choices for single kinds, which override `solid` and the guesses.
    std::optional<MapView> view;
    std::vector<TileChoice> tiles;
    std::optional<Vec2> start;  ///< The middle of the player, in place of the map's own start.
    /// These override `kinds` and `tiles`. A level remembers them as entries of those two.
    std::vector<NamedRole> roles;

    friend bool operator==(const ImportChoices&, const ImportChoices&) = default;
};

/// The map that a level was imported from, and the choices used, so that the map can be imported again.
struct MapLink {
    std::string file;              ///< The map's path as the level file gives it, relative to `folder`.
    std::filesystem::path folder;  ///< The folder of the level's own file. It is not saved.
    std::string fingerprint;       ///< A hash of the map and the files that it refers to, when they were read.
    ImportChoices choices;

    [[nodiscard]] std::filesystem::path path() const { return (folder / file).lexically_normal(); }

    friend bool operator==(const MapLink&, const MapLink&) = default;
};

}  // namespace broadscope
