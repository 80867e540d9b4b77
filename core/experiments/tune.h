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
    /// The settings to use. If they differ from the current ones, they have the grid's best node size and rung,
    /// whatever their strategy.
    BroadPhaseSettings recommended;
    std::vector<std::string> reasons;
    std::vector<PoolAdvice> pools;
    FrameNumber firstFrame = 0;
    bool currentIsKnown = true;  ///< A game need not say what it uses.
    /// The engine of a captured game, if it names one. It has its own broad phase, so no settings are advised.
    std::string engine;

    /// Returns false if `recommended` means nothing to the game. For Box2D it is the tree that the game already has.
    [[nodiscard]] bool hasRecommendation() const
    {
        return engine.empty() || recommended.strategy == Strategy::Box2dTree;
    }

    /// Returns the trial of these settings, or null if there was none. Settings that a strategy does not use are
    /// ignored.
    [[nodiscard]] const Trial* trialOf(const BroadPhaseSettings& settings) const;

    /// Returns the trial of the settings in use, or null if those are not known.
    [[nodiscard]] const Trial* currentTrial() const { return currentIsKnown ? trialOf(current) : nullptr; }
    /// Gives the setup the recommended settings, and the capacities of those weapons that are still there.
    void applyTo(Setup& setup) const;

    [[nodiscard]] std::string asCsv() const;
};

/// Times frames 0 to `last` with each strategy, node size and rung, and with no faults. Returns nothing if cancelled.
std::optional<Tuning> tune(const Level& level, FrameNumber last, const Progress& progress);

/// Times the strategies on a captured game's own motion, up to frame `last`. It gives no advice on pools.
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

/// Replaces the reasons of `recommend` with advice that the author of a captured game can follow.
void adviseGame(Tuning& tuning, float pixelsPerUnit);

/// Returns a time with three significant digits, such as "0.0125" or "31.4".
std::string millisecondsText(double milliseconds);

}  // namespace broadscope
