#pragma once

#include "core/base/progress.h"
#include "core/course/setting_overrides.h"

#include <span>

namespace broadscope {

/// One entry in a race: a name, and the settings to time.
struct Racer {
    std::string name;
    SettingOverrides switches;
};

struct RaceResult {
    /// A time within this factor of the best counts as a tie, because measurements vary by that much.
    static constexpr double tie = 1.1;

    std::vector<double> milliseconds;  ///< Each racer's mean time to find one frame's pairs.

    [[nodiscard]] std::size_t winner() const;
    [[nodiscard]] bool wonOrTied(std::size_t racer) const;
};

/// Times every racer on the same frames of the level. Returns nothing if cancelled.
std::optional<RaceResult> runRace(const Level& level, std::span<const Racer> racers, const Progress& progress);

}  // namespace broadscope
