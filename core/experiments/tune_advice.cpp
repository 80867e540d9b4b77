#include "core/base/text.h"
#include "core/experiments/tune.h"

#include <fmt/format.h>

#include <cmath>

// A captured game cannot switch to one of our strategies, so its advice is about its own code or its own engine.
namespace broadscope {
namespace {

constexpr double millisecondsInAFrame = 1000 / stepsPerSecond;

std::vector<std::string> adviceForAnEngine(const Tuning& tuning, const Trial& anyTrial)
{
    const auto mean = [&](Count WorkCounts::*counter) {
        return static_cast<std::size_t>(std::llround(anyTrial.perFrame(counter)));
    };
    const std::size_t objects = mean(&WorkCounts::active);
    const std::size_t moving = mean(&WorkCounts::moving);
    std::vector<std::string> advice{
        fmt::format(
            "The game's engine, {}, has its own broad phase, so there is nothing here to choose. The trials time "
            "Broadscope's searches on the game's motion, and not the engine's.",
            inQuotes(tuning.engine)),
        fmt::format("An average frame has {}, with {} moving.", counted(objects, "object"), grouped(moving))};

    constexpr std::size_t manyObjects = 100;
    if (moving >= manyObjects) {
        advice.back() += " If the engine is slow, let resting bodies sleep where it can, remove those that are out of "
                         "play, and use masks to keep apart what need not meet.";
    }
    if (objects >= moving + manyObjects)
        advice.back() += " If the still ones are tiles, merging them into larger shapes leaves fewer to search among.";
    return advice;
}

std::vector<std::string> adviceForOwnCode(const Tuning& tuning, const Trial& best, float pixelsPerUnit)
{
    BroadPhaseSettings settings = tuning.recommended;
    settings.strategy = Strategy::Brute;
    if (const Trial* brute = tuning.trialOf(settings);
        brute != nullptr && brute->worstTime() < millisecondsInAFrame / 100) {
        return {"Even testing every pair takes Broadscope only " + millisecondsText(brute->meanTime()) +
                " ms a frame on this motion, so a cleverer search would gain little."};
    }

    std::vector<std::string> advice;
    const StrategyInfo& kind = strategyInfo(best.settings.strategy);
    const Trial* current = tuning.currentTrial();
    if (&best == current) {
        advice.push_back("A grid like the game's own suits this motion. Broadscope's finds the pairs in " +
                         millisecondsText(best.meanTime()) +
                         " ms a frame, and no other kind of search would be clearly quicker.");
    } else {
        advice.push_back(
            fmt::format("The kind of search that suits this motion best is the one that Broadscope calls {}. "
                        "{} Here it finds the pairs in {} ms a frame",
                        inQuotes(kind.name), kind.summary, millisecondsText(best.meanTime())));
        if (current != nullptr)
            advice.back() +=
                ", against " + millisecondsText(current->meanTime()) + " ms for a grid like the game's own";
        advice.back() += '.';
    }

    settings.strategy = Strategy::Grid;
    if (const Trial* grid = tuning.trialOf(settings)) {
        const std::string units =
            pixelsPerUnit == 1 ? "" : ", or " + toText(settings.cellSize / pixelsPerUnit) + " in the game's own units,";
        advice.push_back(fmt::format("For a grid, nodes of {} px{} do best: {} ms a frame.", toText(settings.cellSize),
                                     units, millisecondsText(grid->meanTime())));
    }
    if (best.meanTime() > millisecondsInAFrame)
        advice.emplace_back(
            "Even so it takes longer than a frame at 60 a second. Look for types that need not collide.");
    return advice;
}

}  // namespace

void adviseGame(Tuning& tuning, float pixelsPerUnit)
{
    const Trial* recommended = tuning.trialOf(tuning.recommended);
    const Trial& best = recommended != nullptr ? *recommended : tuning.trials.at(0);
    if (tuning.engine.empty()) {
        tuning.reasons = adviceForOwnCode(tuning, best, pixelsPerUnit);
        return;
    }
    tuning.reasons = adviceForAnEngine(tuning, best);
    tuning.currentIsKnown = false;
    tuning.recommended.strategy = lowerCase(tuning.engine).starts_with("box2d") ? Strategy::Box2dTree : Strategy::Grid;
}

}  // namespace broadscope
