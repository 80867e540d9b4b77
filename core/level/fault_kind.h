#pragma once

#include "core/base/enum_names.h"

#include <cstdint>
#include <set>

namespace broadscope {

/// A common collision bug, which a level can switch on in the engine for teaching and testing.
enum class FaultKind : std::uint8_t {
    FirstReaderClears,
    SkipEmptyNodes,
    EdgeRebuildStorm,
    SideNeighboursOnly,
    IgnoreSize,
    NoWrapSeam,
    ForgetStillPairs,
    ReportTwice,
    StaleContacts,
    RightEdgeOnly,
    DoubleFree,
    StaleBounds,
    OneSidedAxes,
    SeamSnag,
};

constexpr auto namesOf(FaultKind /*tag*/)
{
    return nameList("first-reader-clears", "skip-empty-nodes", "edge-rebuild-storm", "side-neighbours-only",
                    "ignore-size", "no-wrap-seam", "forget-still-pairs", "report-twice", "stale-contacts",
                    "right-edge-only", "double-free", "stale-bounds", "one-sided-axes", "seam-snag");
}

using Faults = std::set<FaultKind>;

}  // namespace broadscope
