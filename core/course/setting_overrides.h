#pragma once

#include "core/level/level.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace broadscope {

/// New values for some of a level's settings. A lesson uses them to say how a step starts, and what the learner must
/// set.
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
    // These three settings apply to every weapon.
    std::optional<std::uint32_t> capacity;
    std::optional<WhenFull> whenFull;
    std::optional<bool> pooled;

    /// Applies the values. Returns false if the level lacks a type or a weapon that they refer to.
    bool applyTo(Setup& setup) const;
    /// Returns true if the setup already has all of these values.
    [[nodiscard]] bool holdIn(const Setup& setup) const;
};

}  // namespace broadscope
