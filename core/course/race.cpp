#include "core/course/race.h"

#include "core/experiments/trial.h"

#include <algorithm>

namespace broadscope {

std::size_t RaceResult::winner() const
{
    return static_cast<std::size_t>(std::ranges::min_element(milliseconds) - milliseconds.begin());
}

bool RaceResult::wonOrTied(std::size_t racer) const
{
    return milliseconds.at(racer) <= tie * milliseconds[winner()];
}

std::optional<RaceResult> runRace(const Level& level, std::span<const Racer> racers, const Progress& progress)
{
    constexpr std::size_t rounds = 3;
    constexpr FrameNumber frames = 60;

    // The racers take turns, so that a burst of other work on the computer does not slow only one of them.
    std::vector<Trial> trials;
    const std::size_t heats = rounds * racers.size();
    for (std::size_t heat = 0; heat < heats; ++heat) {
        const std::size_t racer = heat % racers.size();
        Level entered = level;
        racers[racer].switches.applyTo(entered.setup);
        std::optional<Trial> trial = runTrial(entered, entered.setup.broadPhase, frames, nullptr, [&](double done) {
            return progress((static_cast<double>(heat) + done) / static_cast<double>(heats));
        });
        if (!trial) return std::nullopt;
        if (racer < trials.size()) {
            trials[racer].keepQuickerTimes(*trial);
        } else {
            trials.push_back(std::move(*trial));
        }
    }

    RaceResult result;
    for (const Trial& trial : trials) result.milliseconds.push_back(trial.meanTime());
    return result;
}

}  // namespace broadscope
