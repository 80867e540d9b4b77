#include "core/experiments/tune.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <chrono>

namespace broadscope {
namespace {

/// Returns the node sizes to try. They go up in steps of about 1.4, from half the typical object to where a node holds
/// most of the level.
std::vector<float> nodeSizesFor(const TuningSubject& subject)
{
    std::vector<float> sides = subject.sides;
    if (sides.empty()) sides.push_back(subject.current.cellSize);
    std::ranges::sort(sides);
    const float least = std::max(limits::smallestNode, sides[sides.size() / 2] / 2);
    const Vec2 world = subject.worldSize;
    const float most = std::min(limits::coordinate, std::max(8 * least, std::max(world.x, world.y) / 2));

    constexpr std::size_t mostSizes = 14;
    std::vector<float> sizes;
    for (std::uint32_t step = 0; sizes.size() < mostSizes; ++step) {
        const float size = std::exp2(static_cast<float>(step >> 1U)) * (step % 2 == 0 ? 1 : 1.5F);
        if (size > most) break;
        if (size >= least) sizes.push_back(size);
    }
    return sizes;
}

class Tuner {
public:
    Tuner(const TuningSubject& subject, FrameNumber last, const Progress& progress)
        : m_subject(subject), m_progress(progress),
          m_sizes(nodeSizesFor(subject)), m_tuning{.frames = last,
                                                   .current = subject.current,
                                                   .currentIsKnown = subject.currentIsKnown}
    {}

    std::optional<Tuning> run()
    {
        // The likely winner goes first, so that the hopeless can be cut short.
        tryStrategy(strategyInfo(Strategy::Packed));
        for (const StrategyInfo& info : strategyTable) {
            if (info.strategy != Strategy::Packed && info.strategy != Strategy::Grid) tryStrategy(info);
        }
        tryGrids();
        runAgainWhileTimeAllows();
        if (m_cancelled) return std::nullopt;
        std::ranges::stable_sort(m_tuning.trials, {}, &Trial::meanTime);
        recommend(m_tuning);
        return std::move(m_tuning);
    }

private:
    void tryStrategy(const StrategyInfo& info)
    {
        if (m_subject.objects > info.mostObjectsToTune) {
            m_tuning.leftOut.push_back(std::string(info.name) + ", which is too slow above " +
                                       counted(info.mostObjectsToTune, "object"));
            return;
        }
        BroadPhaseSettings settings = m_tuning.current;
        settings.strategy = info.strategy;
        info.usesCells ? void(trySizes(settings)) : void(attempt(settings));
    }

    /// Returns the settings with their quickest size.
    BroadPhaseSettings trySizes(BroadPhaseSettings settings)
    {
        BroadPhaseSettings best = settings;
        double quickest = attempt(settings);
        for (const float size : m_sizes) {
            settings.cellSize = size;
            const double time = attempt(settings);
            if (time < quickest) best = settings;
            quickest = std::min(quickest, time);
            // Past the best size the cost only climbs, and with the square of the size.
            if (size > best.cellSize && time > 4 * quickest) break;
        }
        return best;
    }

    void tryGrids()
    {
        BroadPhaseSettings settings = m_tuning.current;
        settings.strategy = Strategy::Grid;
        BroadPhaseSettings best = trySizes(settings);
        for (const std::string_view rung : namesOf(PclRung{})) {
            best.pcl = fromName<PclRung>(rung).value();
            attempt(best);
        }
    }

    /// Repeats the trials in rounds, so that a moment when the computer is busy does not fall on the same trial every
    /// time.
    void runAgainWhileTimeAllows()
    {
        constexpr std::chrono::seconds quick(4);
        const Clock::duration round = Clock::now() - m_start;
        const Progress progress = stageProgress();
        const int rounds = round < quick / 2 ? 2 : (round < quick ? 1 : 0);
        const auto runs = static_cast<double>(m_tuning.trials.size()) * rounds;
        for (std::size_t run = 0; static_cast<double>(run) < runs && !m_cancelled; ++run) {
            Trial& trial = m_tuning.trials[run % m_tuning.trials.size()];
            if (trial.cutShort) continue;
            const auto again =
                runTrial(*m_subject.start(trial.settings), trial.settings, m_tuning.frames, nullptr,
                         [&](double done) { return progress((static_cast<double>(run) + done) / runs); });
            m_cancelled = !again;
            if (again) trial.keepQuickerTimes(*again);
        }
    }

    /// Returns its mean time.
    double attempt(const BroadPhaseSettings& settings)
    {
        const Progress progress = stageProgress();
        if (const Trial* done = m_tuning.trialOf(settings)) return done->meanTime();
        const Trial* leader = nullptr;
        for (const Trial& trial : m_tuning.trials) {
            if (!trial.cutShort && (leader == nullptr || trial.meanTime() < leader->meanTime())) leader = &trial;
        }
        std::optional<Trial> trial =
            m_cancelled ? std::nullopt
                        : runTrial(*m_subject.start(settings), settings, m_tuning.frames, leader, progress);
        m_cancelled = !trial;
        return trial ? m_tuning.trials.emplace_back(std::move(*trial)).meanTime() : 0;
    }

    Progress stageProgress()
    {
        const auto stages =
            static_cast<double>(namesOf(Strategy{}).size() + 2 * m_sizes.size() + namesOf(PclRung{}).size() + 1);
        return [this, stages, stage = m_stage++](double done) { return m_progress((stage + done) / stages); };
    }

    using Clock = std::chrono::steady_clock;

    Clock::time_point m_start = Clock::now();
    const TuningSubject& m_subject;
    const Progress& m_progress;
    std::vector<float> m_sizes;
    Tuning m_tuning;
    int m_stage = 0;
    bool m_cancelled = false;
};

}  // namespace

const Trial* Tuning::trialOf(const BroadPhaseSettings& settings) const
{
    const auto found =
        std::ranges::find(trials, describe(settings), [](const Trial& trial) { return describe(trial.settings); });
    return found != trials.end() ? &*found : nullptr;
}

void Tuning::applyTo(Setup& setup) const
{
    setup.broadPhase.strategy = recommended.strategy;
    setup.broadPhase.cellSize = recommended.cellSize;
    setup.broadPhase.pcl = recommended.pcl;
    for (const PoolAdvice& advice : pools) {
        Weapon* weapon = setup.findWeapon(advice.weapon);
        if (weapon != nullptr && advice.recommended != advice.capacity) weapon->pool.capacity = advice.recommended;
    }
}

std::string Tuning::asCsv() const
{
    std::string csv = "strategy,cellSize,pcl,threads,frames,ms,worstMs,overlapTests,comparisons,pclRebuilds,pclHits,"
                      "objectsCopied,pairsFound\r\n";
    for (const Trial& trial : trials) {
        const BroadPhaseSettings& settings = trial.settings;
        csv += std::string(nameOf(settings.strategy)) + ',';
        csv += (strategyInfo(settings.strategy).hasCellSize() ? toText(settings.cellSize) : "") + ',';
        csv += strategyInfo(settings.strategy).usesNodes ? nameOf(settings.pcl) : "";
        csv += ',' + std::to_string(strategyInfo(settings.strategy).usesThreads ? settings.threads : 1) + ',' +
               std::to_string(trial.times.size());
        csv += ',' + millisecondsText(trial.meanTime()) + ',' + millisecondsText(trial.worstTime());
        for (const auto counter : {&WorkCounts::overlapTests, &WorkCounts::comparisons, &WorkCounts::pclRebuilds,
                                   &WorkCounts::pclHits, &WorkCounts::objectsCopied, &WorkCounts::pairsFound})
            csv += ',' + toText(static_cast<float>(trial.perFrame(counter)));
        csv += "\r\n";
    }
    return csv;
}

std::optional<Tuning> tune(const Level& level, FrameNumber last, const Progress& progress)
{
    TuningSubject subject{level.setup.broadPhase,
                          level.setup.space.bounds.size(),
                          {},
                          level.slotCount(),
                          [&](const BroadPhaseSettings& settings) { return startTrial(level, settings); }};
    for (const LevelObject& object : level.objects)
        subject.sides.push_back(std::max(object.box.width, object.box.height));
    for (const Weapon& weapon : level.setup.weapons)
        subject.sides.push_back(std::max(weapon.pool.size.x, weapon.pool.size.y));

    constexpr double trialsShare = 0.96;
    std::optional<Tuning> tuning =
        tuneSubject(subject, last, [&](double done) { return progress(trialsShare * done); });
    if (!tuning) return std::nullopt;
    auto pools = advisePools(withSettings(level, tuning->recommended), last,
                             [&](double done) { return progress(trialsShare + (1 - trialsShare) * done); });
    if (!pools) return std::nullopt;
    tuning->pools = std::move(*pools);
    return tuning;
}

std::optional<Tuning> tuneSubject(const TuningSubject& subject, FrameNumber last, const Progress& progress)
{
    return Tuner(subject, last, progress).run();
}

std::string millisecondsText(double milliseconds)
{
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(std::max(milliseconds, 1e-9)))), 0, 5);
    return fmt::format("{:.{}f}", milliseconds, decimals);
}

}  // namespace broadscope
