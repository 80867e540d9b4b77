#pragma once

#include "core/base/progress.h"
#include "core/broadphase/pair.h"
#include "core/frame/frame.h"
#include "core/sim/step_observer.h"

#include <chrono>

namespace broadscope {

enum class Detail : std::uint8_t {
    Events,  ///< Pairs and counts: enough to print a run.
    Full,    ///< Enough to draw and audit it.
};

/// Turns a simulation's steps into frames. Give each simulation its own.
class FrameRecorder final : public StepObserver {
public:
    /// `progress` is called during a long search for pairs, and can abandon it: see `SearchAbandoned`.
    explicit FrameRecorder(Detail detail = Detail::Full, Progress progress = {})
        : m_detail(detail), m_progress(std::move(progress))
    {}

    /// Returns the newest whole frame.
    [[nodiscard]] const FramePtr& frame() const { return m_finished; }

    /// Replaces the newest frame with a fuller record of the same step, for a recorder that has joined a run late.
    void continueFrom(FramePtr frame);

    void frameBegins(const Simulation& simulation) override;
    void searchBegins() override;
    void filed() override { phaseEnded(Phase::File); }
    void queryBegins(Slot querier) override;
    void pclRebuilt() override;
    void overlapsTested(Slot querier, std::span<const Slot> others) override;
    void candidateRejected(Slot a, Slot b) override;
    void pairsFound() override;
    void bulletFired(const BulletPool& pool, PoolSlot slot) override;
    void slotFreed(const BulletPool& pool, PoolSlot slot, Retirement why) override;
    void frameEnded() override;
    void phaseEnded(Phase phase) override;

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] bool timePassed() const { return !m_finished || m_finished->number != m_frame.number; }
    [[nodiscard]] PoolSnapshot& snapshotOf(const BulletPool& pool);

    void reportProgress(std::size_t tests);
    void recordPairs();
    void keepStillRejections();
    void recordObjects();
    void recordPoses();
    void recordPushes();
    void recordPools();

    Detail m_detail;
    Progress m_progress;
    Count m_queriesBegun = 0;
    std::size_t m_testsSinceReport = 0;
    bool m_searchAbandoned = false;
    const Simulation* m_simulation = nullptr;
    Frame m_frame;
    PairTestLog m_queries;
    std::vector<std::uint32_t> m_testsBySlot;
    FramePtr m_finished;
    std::vector<Pair> m_finishedPairs;  ///< The engine's own, in step with `m_finished->pairs`.
    Clock::time_point m_phaseStart;
};

}  // namespace broadscope
