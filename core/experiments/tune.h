#pragma once

#include "core/experiments/pool_advice.h"
#include "core/experiments/trial.h"

namespace broadscope {

struct Tuning {
    FrameNumber frames = 0;
    std::vector<Trial> trials;  ///< Quickest first.
    std::vector<std::string> leftOut;
    BroadPhaseSettings current;
    /// Whatever its strategy, it has the node size and rung that were best for the grid.
    BroadPhaseSettings recommended;
    std::vector<std::string> reasons;
    std::vector<PoolAdvice> pools;

    /// Null if those settings were not tried. What a strategy does not use is ignored.
    [[nodiscard]] const Trial* trialOf(const BroadPhaseSettings& settings) const;

    /// Takes on the recommended settings, and the capacities of those weapons that are still there.
    void applyTo(Setup& setup) const;

    [[nodiscard]] std::string asCsv() const;
};

/// Reruns frames 0 to `last` over strategies, node sizes and rungs, with no faults. Nothing if cancelled.
std::optional<Tuning> tune(const Level& level, FrameNumber last, const Progress& progress);

/// Chooses among the trials of `tuning`, and says why.
void recommend(Tuning& tuning);

/// With three digits that matter: "0.0125", "31.4".
std::string millisecondsText(double milliseconds);

}  // namespace broadscope
