#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/geometry/span.h"

namespace broadscope {

/// Objects are kept sorted by where they begin on one axis. Each then meets only those that begin before it ends.
class SortAndSweep final : public BroadPhase {
public:
    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;

    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& /*space*/) override
    {
        return settings.strategy == Strategy::Sweep;
    }

    [[nodiscard]] Direction direction() const { return m_direction; }

private:
    struct Interval {
        Span span;
        Slot slot = 0;
        std::uint32_t nextCurious = 0;  ///< The first curious interval after this one.
        bool curious = false;
    };

    void enlist(const Scene& scene);
    void chooseDirection(const Scene& scene);
    void sort(WorkCounts& counts);
    void sweepFrom(const Interval& interval, std::size_t next, PairSearch& search) const;
    void sweepPastSeam(const Interval& interval, double lap, PairSearch& search) const;

    double m_longest = 0;  ///< The length of the longest interval.
    Direction m_direction = Direction::Across;
    std::vector<Interval> m_intervals;
    std::vector<bool> m_listed;  ///< By slot.
};

}  // namespace broadscope
