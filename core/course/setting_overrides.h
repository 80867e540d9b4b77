#pragma once

#include "core/level/level.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace broadscope {

/// Some of a level's settings. A lesson uses them to say how a step starts, and what the learner has to set.
struct SettingOverrides {
    struct Cell {
        std::string one;
        std::string other;
        bool on = true;
    };

    std::optional<Strategy> strategy;
    std::optional<PclRung> pcl;
    std::optional<float> cellSize;
    std::vector<std::pair<bool Filters::*, bool>> filters;
    std::map<FaultKind, bool> faults;
    std::vector<Cell> cells;
    std::map<std::string, bool> swept;
    // These are for every weapon.
    std::optional<std::uint32_t> capacity;
    std::optional<WhenFull> whenFull;
    std::optional<bool> pooled;

    /// False if the level has lost something that they are about.
    bool applyTo(Setup& setup) const;
    [[nodiscard]] bool holdIn(const Setup& setup) const;
};

}  // namespace broadscope
