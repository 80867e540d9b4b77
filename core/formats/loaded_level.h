#pragma once

#include "core/base/diagnostic.h"
#include "core/level/level.h"

namespace broadscope {

enum class LevelFormat : std::uint8_t { Native, Ldtk };

struct LoadedLevel {
    Level level;
    LevelFormat format = LevelFormat::Native;

    /// What was skipped, guessed or not understood.
    std::vector<Diagnostic> notes;

    /// In a map, all the levels that could have been chosen.
    std::vector<std::string> levelNames;

    /// Another program's file, which must never be written over.
    [[nodiscard]] bool imported() const { return format != LevelFormat::Native; }
};

}  // namespace broadscope
