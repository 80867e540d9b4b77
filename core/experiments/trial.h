#pragma once

#include "core/base/progress.h"
#include "core/broadphase/work_counts.h"
#include "core/level/level.h"

namespace broadscope {

/// A level run with one choice of settings. Frame 0, which files everything, counts only if it is the only one.
struct Trial {
    BroadPhaseSettings settings;
    std::vector<float> times;  ///< Of finding pairs, in ms, for each frame that was run.
    WorkCounts totals;
    bool cutShort = false;  ///< It was so far behind the leader that the rest was not worth waiting for.

    /// Keeps the shorter time for each frame. Other work on the computer only ever adds time, so the least of several
    /// runs is the truest.
    void keepQuickerTimes(const Trial& again);

    [[nodiscard]] double meanTime() const;
    [[nodiscard]] double worstTime() const;
    [[nodiscard]] double perFrame(Count WorkCounts::*counter) const;
};

/// Something in motion, whose search for pairs is timed. It starts with frame 0 done.
class TrialSubject {
public:
    virtual ~TrialSubject() = default;

    virtual void step() = 0;
    /// These return the time and the work of the last search.
    [[nodiscard]] virtual float milliseconds() const = 0;
    [[nodiscard]] virtual const WorkCounts& counts() const = 0;
};

std::unique_ptr<TrialSubject> startTrial(const Level& level, const BroadPhaseSettings& settings);

/// Runs and times frames up to `last`. Returns nothing if cancelled. The `leader`, if any, must have run all the
/// frames.
std::optional<Trial> runTrial(const Level& level, const BroadPhaseSettings& settings, FrameNumber last,
                              const Trial* leader, const Progress& progress);

std::optional<Trial> runTrial(TrialSubject& subject, const BroadPhaseSettings& settings, FrameNumber last,
                              const Trial* leader, const Progress& progress);

/// Returns the level with these settings throughout, and no faults.
Level withSettings(Level level, const BroadPhaseSettings& settings);

/// Returns the settings in words, such as "grid, 32 px nodes, no-copy".
std::string describe(const BroadPhaseSettings& settings);

}  // namespace broadscope
