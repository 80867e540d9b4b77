#pragma once

#include "core/base/progress.h"
#include "core/course/setting_overrides.h"

#include <span>

namespace broadscope {

struct Racer {
    std::string name;
    SettingOverrides switches;
};

struct RaceResult {
    /// Times this close to the best are within the noise of measuring.
    static constexpr double tie = 1.1;

    std::vector<double> milliseconds;  ///< To find one frame's pairs, in the racers' order.

    [[nodiscard]] std::size_t winner() const;
    [[nodiscard]] bool wonOrTied(std::size_t racer) const;
};

/// Times each on the same frames of the level. Nothing if cancelled.
std::optional<RaceResult> runRace(const Level& level, std::span<const Racer> racers, const Progress& progress);

}  // namespace broadscope
