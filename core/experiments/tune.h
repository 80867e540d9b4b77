#pragma once

#include "core/base/result.h"
#include "core/experiments/pool_advice.h"
#include "core/experiments/trial.h"

#include <filesystem>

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
    FrameNumber firstFrame = 0;
    bool currentIsKnown = true;  ///< A game need not say what it uses.

    /// Null if those settings were not tried. What a strategy does not use is ignored.
    [[nodiscard]] const Trial* trialOf(const BroadPhaseSettings& settings) const;

    /// Null if it is not known what is used now.
    [[nodiscard]] const Trial* currentTrial() const { return currentIsKnown ? trialOf(current) : nullptr; }
    /// Takes on the recommended settings, and the capacities of those weapons that are still there.
    void applyTo(Setup& setup) const;

    [[nodiscard]] std::string asCsv() const;
};

/// Reruns frames 0 to `last` over strategies, node sizes and rungs, with no faults. Nothing if cancelled.
std::optional<Tuning> tune(const Level& level, FrameNumber last, const Progress& progress);

/// As for a level, with a captured game's own motion up to frame `last`. It gives no advice on pools.
Result<std::optional<Tuning>> tuneTrace(const std::filesystem::path& path, std::optional<FrameNumber> last,
                                        const Progress& progress);

/// All that tuning needs to know of a level or a game.
struct TuningSubject {
    BroadPhaseSettings current;
    Vec2 worldSize;
    std::vector<float> sides;  ///< The longer of each object's.
    std::size_t objects = 0;   ///< The most at once.
    std::function<std::unique_ptr<TrialSubject>(const BroadPhaseSettings&)> start;
    bool currentIsKnown = true;
};

std::optional<Tuning> tuneSubject(const TuningSubject& subject, FrameNumber last, const Progress& progress);

/// Chooses among the trials of `tuning`, and says why.
void recommend(Tuning& tuning);

/// With three digits that matter: "0.0125", "31.4".
std::string millisecondsText(double milliseconds);

}  // namespace broadscope
