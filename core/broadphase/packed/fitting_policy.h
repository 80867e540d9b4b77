#pragma once

#include "core/broadphase/scene.h"
#include "core/broadphase/work_counts.h"

#include <optional>

namespace broadscope::packed {

/// How to grow boxes into fat ones.
struct Fitting {
    float frames = 0;  ///< Each is stretched along its motion for this many.
    float slack = 0;   ///< It is then grown all round by this share of the stretch, in case the object turns.
    float usualSide = 0;
};

/// Decides when to fit fat boxes, and how large. It goes by counts and not by the clock, so a run can be repeated. It
/// decides how quick a search is, never what it finds.
class FittingPolicy {
public:
    /// Called for each search without fat boxes. Returns how to fit them, if that is likely to pay.
    [[nodiscard]] std::optional<Fitting> proposeFor(const Scene& scene, std::span<const Slot> slots, Count pairsBefore);

    void noteFitted(std::size_t fitted);
    /// Called when fitting gave too many candidates, or too few fat boxes.
    void noteFailure();

    /// Called for each later search. Returns false once so many objects are loose that it is quicker to start again.
    [[nodiscard]] bool goesOnWith(std::size_t loose);

private:
    static constexpr float leastSlack = 1.0F / 32;

    float m_slack = leastSlack;
    float m_frames = 0;
    double m_fitted = 0;
    double m_cost = 0;  ///< Since the fitting, where sorting and sweeping one plain box costs 1.
    int m_searches = 0;
    int m_pause = 0;
    int m_pauseLeft = 0;
};

}  // namespace broadscope::packed
