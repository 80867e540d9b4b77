#include "core/base/text.h"
#include "core/experiments/tune.h"

namespace broadscope {
namespace {

/// Times differ by this much from one run to the next, so a smaller gain is no reason to change.
constexpr double worthChanging = 1.1;

std::string testsOf(const Trial& trial)
{
    return counted(static_cast<std::size_t>(std::llround(trial.perFrame(&WorkCounts::overlapTests))), "test");
}

/// Returns the quickest of those that `qualify`, unless `incumbent` is nearly as quick.
template <typename Qualify>
const Trial* bestOf(const Tuning& tuning, const Trial* incumbent, Qualify qualify)
{
    const Trial* best = incumbent;
    for (const Trial& trial : tuning.trials) {
        if (qualify(trial.settings) && (best == nullptr || trial.meanTime() < best->meanTime())) best = &trial;
    }
    return incumbent != nullptr && incumbent->meanTime() <= worthChanging * best->meanTime() ? incumbent : best;
}

std::string strategyReason(const Trial& best, const Trial* current)
{
    const std::string time = millisecondsText(best.meanTime()) + " ms a frame";
    if (&best == current)
        return "Keep " + describe(best.settings) + ": it finds the pairs in " + time +
               ", and nothing tried is clearly quicker.";
    std::string reason = "Use " + describe(best.settings) + ": it finds the pairs in " + time;
    if (current == nullptr) return reason + '.';
    return reason + ", " + roughly(static_cast<float>(current->meanTime() / std::max(1e-9, best.meanTime()))) +
           " times as fast as now (" + describe(current->settings) + ").";
}

std::string nodeReason(const Tuning& tuning, const Trial& grid)
{
    const Trial* smaller = nullptr;
    const Trial* larger = nullptr;
    for (const Trial& trial : tuning.trials) {
        const float size = trial.settings.cellSize;
        if (trial.settings.strategy != Strategy::Grid || trial.settings.pcl != tuning.current.pcl) continue;
        if (size <= grid.settings.cellSize / 2 && (smaller == nullptr || size > smaller->settings.cellSize))
            smaller = &trial;
        if (size >= grid.settings.cellSize * 2 && (larger == nullptr || size < larger->settings.cellSize))
            larger = &trial;
    }
    std::string reason = "For a grid, use " + toText(grid.settings.cellSize) + " px nodes and " +
                         std::string(nameOf(grid.settings.pcl)) + ": " + millisecondsText(grid.meanTime()) +
                         " ms and " + testsOf(grid) + " a frame.";
    if (larger != nullptr)
        reason += " At " + toText(larger->settings.cellSize) + " px it is " + millisecondsText(larger->meanTime()) +
                  " ms and " + testsOf(*larger) + '.';
    if (smaller != nullptr) {
        const auto dirtied = [](const Trial& trial) {
            return roughly(static_cast<float>(trial.perFrame(&WorkCounts::dirtyNodes)));
        };
        reason +=
            " At " + toText(smaller->settings.cellSize) + " px it is " + millisecondsText(smaller->meanTime()) + " ms";
        if (dirtied(*smaller) != dirtied(grid))
            reason += ", and " + dirtied(*smaller) + " nodes are dirtied a frame instead of " + dirtied(grid);
        reason += '.';
    }
    return reason;
}

}  // namespace

void recommend(Tuning& tuning)
{
    constexpr double frameTime = 1000 / stepsPerSecond;
    const Trial* current = tuning.currentTrial();
    // Nobody would notice a gain this small, so the quickest trial is no reason to change.
    if (current != nullptr && current->worstTime() < frameTime / 100) {
        tuning.recommended = tuning.current;
        tuning.reasons = {
            "Keep " + describe(tuning.current) + ". It finds the pairs in " + millisecondsText(current->meanTime()) +
            " ms a frame, and never takes a hundredth of a frame at 60 a second, so the search does not need tuning."};
        return;
    }

    BroadPhaseSettings asGrid = tuning.current;
    asGrid.strategy = Strategy::Grid;
    const Trial* grid = bestOf(tuning, tuning.currentIsKnown ? tuning.trialOf(asGrid) : nullptr,
                               [&](const BroadPhaseSettings& settings) {
                                   return settings.strategy == Strategy::Grid && settings.pcl == asGrid.pcl;
                               });
    grid = bestOf(tuning, grid, [](const BroadPhaseSettings& settings) { return settings.strategy == Strategy::Grid; });
    const Trial* incumbent = tuning.current.strategy == Strategy::Grid ? grid : current;
    const Trial* best = bestOf(tuning, incumbent, [&](const BroadPhaseSettings& settings) {
        return settings.strategy != Strategy::Grid || settings == grid->settings;
    });

    tuning.recommended = grid->settings;
    tuning.recommended.strategy = best->settings.strategy;
    if (strategyInfo(best->settings.strategy).usesCells) tuning.recommended.cellSize = best->settings.cellSize;
    tuning.reasons = {strategyReason(*best, current), nodeReason(tuning, *grid)};
    if (best->meanTime() > frameTime)
        tuning.reasons.emplace_back(
            "Even so it takes longer than a frame at 60 a second. Look for matrix cells that need not be on.");
}

}  // namespace broadscope
