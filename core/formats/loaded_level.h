#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

struct LoadedLevel {
    Level level;
    LevelFormat format = LevelFormat::Native;

    /// What was skipped, guessed or not understood.
    std::vector<Diagnostic> notes;

    // The rest is for maps.

    std::vector<std::string> levelNames;  ///< All that could have been chosen.
    std::shared_ptr<const Art> art;
    std::vector<std::filesystem::path> mapFiles;
    std::size_t savedByMerging = 0;

    /// Another program's file, which must never be written over.
    [[nodiscard]] bool imported() const { return format != LevelFormat::Native; }
    [[nodiscard]] bool isMap() const { return format == LevelFormat::Ldtk || format == LevelFormat::Tiled; }
};

}  // namespace broadscope
