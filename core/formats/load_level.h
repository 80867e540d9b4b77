#pragma once

#include "core/formats/loaded_level.h"

#include <variant>

namespace broadscope {

struct LoadOptions {
    ImportChoices choices;
    FileReader read = readFile;
};

/// Reads a level in any supported format. The format is detected from the content, not the name.
Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a level from memory. `path` names it in messages, and the files that it refers to are found relative to
/// `path`.
Result<LoadedLevel> parseLevel(std::string_view bytes, const std::filesystem::path& path,
                               const LoadOptions& options = {});

/// Reads a Tiled map, an LDtk level or a Godot scene without converting it to a level. Of the import choices, it uses
/// only `level`.
Result<Map> loadMap(const std::filesystem::path& path, const LoadOptions& options = {});

using MapOrLevel = std::variant<Map, LoadedLevel>;

/// Reads a map without converting it, so that the user can make import choices. Reads any other file as a level.
Result<MapOrLevel> loadMapOrLevel(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace broadscope
