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

/// What becomes of one class of tile or object, or one IntGrid value, on one layer.
struct KindChoice {
    std::string layer;
    std::string name;
    bool cells = false;
    MapRole role = MapRole::Solid;
    std::string type;

    friend bool operator==(const KindChoice&, const KindChoice&) = default;
};

struct ImportChoices {
    std::string level;  ///< In a map with several. The first by default.
    /// If any are named, these layers are solid and other layers of cells are skipped. "*" is every layer of cells.
    std::vector<std::string> solid;
    bool merge = true;
    bool tileShapes = true;
    std::vector<KindChoice> kinds;  ///< These override the rest.

    friend bool operator==(const ImportChoices&, const ImportChoices&) = default;
};

/// The map that a level was imported from, and how, so that it can be read again.
struct MapLink {
    std::string file;              ///< As a level's file has it: from `folder`.
    std::filesystem::path folder;  ///< Not saved: it is where the level's own file is.
    std::string fingerprint;       ///< Of the map and the files that it names, when they were read.
    ImportChoices choices;

    [[nodiscard]] std::filesystem::path path() const { return (folder / file).lexically_normal(); }

    friend bool operator==(const MapLink&, const MapLink&) = default;
};

}  // namespace broadscope
