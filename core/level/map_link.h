#pragma once

#include "core/base/enum_names.h"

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

/// How to import one class of tile or object, or one IntGrid value, on one layer.
struct KindChoice {
    std::string layer;
    std::string name;
    bool cells = false;
    MapRole role = MapRole::Solid;
    std::string type;

    friend bool operator==(const KindChoice&, const KindChoice&) = default;
};

/// The user's choices for converting a map to a level.
struct ImportChoices {
    std::string level;  ///< The level to take from a map that has several. By default it is the first.
    /// The solid layers. If any are named, all other layers of cells are skipped. "*" names every layer of cells.
    std::vector<std::string> solid;
    bool merge = true;
    bool tileShapes = true;
    std::vector<KindChoice> kinds;  ///< Choices for single kinds, which override `solid` and the guesses.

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
