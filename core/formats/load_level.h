#pragma once

#include "core/formats/files.h"
#include "core/formats/loaded_level.h"

namespace broadscope {

struct LoadOptions {
    std::string levelName;  ///< In a map with several levels. The first by default.
    FileReader read = readFile;
};

/// Reads a level in any format that we know, going by the content and not by the name.
Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

/// As `loadLevel`, for bytes already at hand. `path` names them in messages, and is where their neighbours are sought.
Result<LoadedLevel> parseLevel(std::string_view bytes, const std::filesystem::path& path,
                               const LoadOptions& options = {});

}  // namespace broadscope
