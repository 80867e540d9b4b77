#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

/// A level, and what was learned while reading it.
struct LoadedLevel {
    Level level;
    LevelFormat format = LevelFormat::Native;

    /// Messages about what was skipped, guessed or not understood.
    std::vector<Diagnostic> notes;

    // The members below are set only for maps.

    std::vector<std::string> levelNames;  ///< The names of all levels in the file.
    std::shared_ptr<const Art> art;
    std::vector<std::filesystem::path> mapFiles;
    std::size_t savedByMerging = 0;
    std::string startReason;  ///< Where the player starts and why, as a clause.

    /// Returns true if the level came from another program's file, which must never be written over.
    [[nodiscard]] bool imported() const { return format != LevelFormat::Native; }
    [[nodiscard]] bool isMap() const
    {
        return format == LevelFormat::Ldtk || format == LevelFormat::Tiled || format == LevelFormat::GodotScene;
    }
};

}  // namespace broadscope
