#pragma once

#include "core/formats/loaded_level.h"

#include <variant>

namespace broadscope {

struct LoadOptions {
    ImportChoices choices;
    FileReader read = readFile;
};

/// Reads a level in any format that we know, going by the content and not by the name.
Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

/// As `loadLevel`, for bytes already at hand. `path` names them in messages, and is where their neighbours are sought.
Result<LoadedLevel> parseLevel(std::string_view bytes, const std::filesystem::path& path,
                               const LoadOptions& options = {});

/// A Tiled or LDtk map as it is, before any choice but that of its level.
Result<Map> loadMap(const std::filesystem::path& path, const LoadOptions& options = {});

using MapOrLevel = std::variant<Map, LoadedLevel>;

/// A map as `loadMap` gives it, for choices to be made about it, and anything else as `loadLevel` does.
Result<MapOrLevel> loadMapOrLevel(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace broadscope
