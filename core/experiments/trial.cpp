#include "core/experiments/trial.h"

#include "core/base/text.h"
#include "core/sim/simulation.h"

#include <chrono>
#include <numeric>

namespace broadscope {
namespace {

/// Times the search and nothing else. It does not watch single tests, so the strategy runs as it would in a game.
class SearchTimer final : public StepObserver {
public:
    [[nodiscard]] bool watchesTests() const override { return false; }
    void searchBegins() override { m_start = Clock::now(); }
    void pairsFound() override { m_taken = Clock::now() - m_start; }

    [[nodiscard]] float milliseconds() const { return m_taken.count(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point m_start;
    std::chrono::duration<float, std::milli> m_taken{};
};

class LevelSubject final : public TrialSubject {
public:
    explicit LevelSubject(Level level) : m_simulation(std::move(level), &m_timer) {}

    void step() override { m_simulation.step(); }
    [[nodiscard]] float milliseconds() const override { return m_timer.milliseconds(); }
    [[nodiscard]] const WorkCounts& counts() const override { return m_simulation.state().world.counts(); }

private:
    SearchTimer m_timer;
    Simulation m_simulation;
};

double sumOf(std::span<const float> times)
{
    return std::accumulate(times.begin(), times.end(), 0.0);
}

void addTo(WorkCounts& totals, const WorkCounts& counts)
{
    for (const auto counter :
         {&WorkCounts::active, &WorkCounts::moving, &WorkCounts::overlapTests, &WorkCounts::pairsFound,
          &WorkCounts::pairsKept, &WorkCounts::dirtyNodes, &WorkCounts::pclRebuilds, &WorkCounts::pclHits,
          &WorkCounts::objectsCopied, &WorkCounts::comparisons, &WorkCounts::refiled})
        totals.*counter += counts.*counter;
}

}  // namespace

std::unique_ptr<TrialSubject> startTrial(const Level& level, const BroadPhaseSettings& settings)
{
    return std::make_unique<LevelSubject>(withSettings(level, settings));
}

std::optional<Trial> runTrial(const Level& level, const BroadPhaseSettings& settings, FrameNumber last,
                              const Trial* leader, const Progress& progress)
{
    return runTrial(*startTrial(level, settings), settings, last, leader, progress);
}

std::optional<Trial> runTrial(TrialSubject& subject, const BroadPhaseSettings& settings, FrameNumber last,
                              const Trial* leader, const Progress& progress)
{
    constexpr double patience = 300;
    constexpr double farBehind = 2;
    Trial trial{settings};
    double spent = 0;
    double leaderSpent = 0;
    for (FrameNumber frame = std::min<FrameNumber>(1, last); frame <= last && !trial.cutShort; ++frame) {
        if (!progress(static_cast<double>(frame) / static_cast<double>(last + 1))) return std::nullopt;
        if (frame > 0) subject.step();
        if (leader != nullptr) leaderSpent += leader->times.at(trial.times.size());
        spent += trial.times.emplace_back(subject.milliseconds());
        addTo(trial.totals, subject.counts());
        trial.cutShort = leader != nullptr && frame < last && spent > patience && spent > farBehind * leaderSpent;
    }
    return trial;
}

double Trial::meanTime() const
{
    return sumOf(times) / static_cast<double>(times.size());
}

double Trial::worstTime() const
{
    return std::ranges::max(times);
}

double Trial::perFrame(Count WorkCounts::*counter) const
{
    return static_cast<double>(totals.*counter) / static_cast<double>(times.size());
}

void Trial::keepQuickerTimes(const Trial& again)
{
    for (std::size_t frame = 0; frame < std::min(times.size(), again.times.size()); ++frame)
        times[frame] = std::min(times[frame], again.times[frame]);
}

Level withSettings(Level level, const BroadPhaseSettings& settings)
{
    changeEverySetup(level, [&](Setup& setup) {
        setup.broadPhase = settings;
        setup.faults.clear();
    });
    return level;
}

std::string describe(const BroadPhaseSettings& settings)
{
    std::string text(nameOf(settings.strategy));
    if (strategyInfo(settings.strategy).usesNodes)
        text += ", " + toText(settings.cellSize) + " px nodes, " + std::string(nameOf(settings.pcl));
    if (strategyInfo(settings.strategy).usesCells) text += ", " + toText(settings.cellSize) + " px cells";
    if (strategyInfo(settings.strategy).usesThreads && settings.threads > 1)
        text += ", " + counted(settings.threads, "thread");
    return text;
}

}  // namespace broadscope
