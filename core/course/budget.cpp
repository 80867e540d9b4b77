#include "core/course/budget.h"

#include "core/base/text.h"
#include "core/experiments/trial.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace broadscope {
namespace {

bool hasSameScene(const Level& one, const Level& other)
{
    return one.objects == other.objects && one.setup.weapons == other.setup.weapons &&
           one.setup.space == other.setup.space && one.setup.script == other.setup.script;
}

std::optional<std::string> firstLostPair(const Budget& budget, const Frame& right, const Frame& attempt)
{
    std::set<std::pair<Identity, Identity>> reported;
    for (const FramePair& pair : attempt.pairs) reported.insert(std::minmax(pair.a, pair.b));
    for (const FramePair& pair : right.pairs) {
        const TypePair cell(right.objects[pair.slotA].type, right.objects[pair.slotB].type);
        const bool needed = budget.needed.empty() || std::ranges::find(budget.needed, cell) != budget.needed.end();
        if (needed && !reported.contains(std::minmax(pair.a, pair.b)))
            return right.nameOf(pair.a) + " and " + right.nameOf(pair.b);
    }
    return std::nullopt;
}

}  // namespace

std::optional<BudgetVerdict> evaluateBudget(const Budget& budget, const Level& set, const Level& attempt,
                                            const Progress& progress)
{
    if (!hasSameScene(set, attempt))
        return BudgetVerdict{false, "The objects, weapons and world must stay as they were. Undo that change."};

    FrameRecorder right;
    FrameRecorder tried(Detail::Events);
    Simulation reference(withSettings(set, {.strategy = Strategy::Packed}), &right);
    Simulation simulation(attempt, &tried);
    Count most = 0;
    for (FrameNumber frame = 0; frame <= budget.frames; ++frame) {
        if (!progress(static_cast<double>(frame) / static_cast<double>(budget.frames))) return std::nullopt;
        if (frame > 0) {
            reference.step();
            simulation.step();
            most = std::max(most, tried.frame()->counts.overlapTests);
        }
        if (const auto lost = firstLostPair(budget, *right.frame(), *tried.frame()))
            return BudgetVerdict{false, fmt::format("A pair is missed: {}, on frame {}. The budget is {}.", *lost,
                                                    frame, counted(budget.tests, "test"))};
    }
    const bool met = most <= budget.tests;
    return BudgetVerdict{met, fmt::format("No pair is missed in {}{} the costliest frame makes {}. The budget is {}.",
                                          counted(static_cast<std::size_t>(budget.frames), "frame"),
                                          met ? ", and" : ", but", counted(most, "test"), grouped(budget.tests))};
}

bool canBeMet(const Budget& budget, const Level& set, const SettingOverrides& required)
{
    // Packed makes the fewest tests, so it usually settles the question.
    std::vector<BroadPhaseSettings> choices{{.strategy = Strategy::Packed}};
    for (const StrategyInfo& info : strategyTable) {
        for (const float size : {16.0F, 8.0F, 32.0F, 4.0F, 64.0F, 2.0F, 1.0F})
            choices.push_back({.strategy = info.strategy, .cellSize = size});
    }
    std::set<std::string> tried;
    for (const BroadPhaseSettings& settings : choices) {
        Level attempt = withSettings(set, settings);
        forEachCell(budget.needed.empty() ? 0 : set.setup.types.size(), [&](TypePair cell) {
            if (std::ranges::count(budget.needed, cell) == 0) attempt.setup.matrix.set(cell, false);
        });
        required.applyTo(attempt.setup);
        if (!tried.insert(describe(attempt.setup.broadPhase)).second) continue;
        const std::optional<BudgetVerdict> verdict =
            evaluateBudget(budget, set, attempt, [](double /*done*/) { return true; });
        if (verdict && verdict->met) return true;
    }
    return false;
}

}  // namespace broadscope
