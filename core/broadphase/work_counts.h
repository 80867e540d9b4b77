#pragma once

#include <cstdint>

namespace broadscope {

using Count = std::uint64_t;

/// The work of one search for pairs. Each figure is counted where the work is done.
struct WorkCounts {
    Count visited = 0;  ///< Slots that the update looked at.
    Count active = 0;
    Count moving = 0;
    Count curious = 0;  ///< Objects that looked for pairs.
    Count overlapTests = 0;
    Count pairsFound = 0;
    Count pairsKept = 0;   ///< Pairs of still objects, carried over with no test.
    Count dirtyNodes = 0;  ///< Distinct nodes that an object entered or left.
    Count pclRebuilds = 0;
    Count pclHits = 0;
    Count objectsCopied = 0;  ///< Entries copied out of nodes, plus entries written into PCLs.
    /// What a strategy compares to find its candidates: intervals in sorting, a tree's boxes, boxes in a packed
    /// row, or the entries of a hash bucket.
    Count comparisons = 0;
    /// Leaves that Box2D's tree reinserted, still objects and fat boxes that `packed` sorted again, or entries that the
    /// hash or the quadtree filed.
    Count refiled = 0;

    friend constexpr bool operator==(const WorkCounts&, const WorkCounts&) = default;
};

}  // namespace broadscope
