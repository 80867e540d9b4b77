#pragma once

#include "core/analysis/near_pairs.h"
#include "core/analysis/oracle.h"

namespace broadscope {

/// What the oracle finds on a frame that is not among the frame's own pairs.
struct UnreportedPairs {
    struct Pair {
        Slot a = 0;
        Slot b = 0;
        OverlapResult overlap;
    };

    /// Each list of pairs stops here, so that no frame can use up the memory. Such a frame has failed in any case.
    static constexpr std::size_t mostListed = 100'000;

    std::vector<Pair> missed;     ///< In the order of their slots.
    std::vector<Pair> tunnelled;  ///< In the order of their slots.
    /// Objects that lie on one spot and are in no reported pair, though they should be. Their pairs grow with the
    /// square of their number, so they are left out of the lists above.
    std::vector<std::vector<Slot>> piles;
    bool stoppedEarly = false;  ///< The list of missed pairs is full, and there may be more.
};

UnreportedPairs findUnreportedPairs(const Frame& frame);

class FrameAudit;

/// Finds each frame's unreported pairs, with the same result as `findUnreportedPairs`. It searches only around the
/// objects that have changed: two others are a pair only if they were reported or missed on the frame before.
class UnreportedPairTracker {
public:
    void update(FrameAudit& audit);
    [[nodiscard]] const UnreportedPairs& found() const { return m_found; }

private:
    UnreportedPairs m_found;
    std::size_t m_runLength = 0;  ///< At the last update.
    std::vector<oracle::Bounds> m_shapeBounds;
};

/// Returns the piles. An object counts toward one only if it is in no reported pair, and should be in at least one.
std::vector<std::vector<Slot>> findUnreportedPiles(const Frame& frame);

}  // namespace broadscope
