#pragma once

#include "core/base/enum_names.h"
#include "core/broadphase/work_counts.h"
#include "core/frame/frame_fwd.h"

#include <array>
#include <string>

namespace broadscope {

/// A counter of the running simulation that a lesson can show, quote or wait for. Pool counters are totals over all
/// weapons.
enum class LessonCounter : std::uint8_t {
    Visited,
    Active,
    Moving,
    Curious,
    OverlapTests,
    Pairs,
    PairsKept,
    DirtyNodes,
    PclRebuilds,
    PclHits,
    ObjectsCopied,
    Comparisons,
    CellSize,
    Frame,
    Findings,
    Capacity,
    Live,
    HighWater,
    Fired,
    Refused,
    Hit,
    Created,
    Refiled,
};

constexpr auto namesOf(LessonCounter /*tag*/)
{
    return nameList("visited", "active", "moving", "curious", "overlapTests", "pairs", "pairsKept", "dirtyNodes",
                    "pclRebuilds", "pclHits", "objectsCopied", "comparisons", "cellSize", "frame", "findings",
                    "capacity", "live", "highWater", "fired", "refused", "hit", "created", "refiled");
}

std::string_view captionOf(LessonCounter counter);

/// The value of every lesson counter on one frame.
class CounterValues {
public:
    CounterValues() = default;
    CounterValues(const Frame& frame, std::size_t findings);

    [[nodiscard]] Count operator[](LessonCounter counter) const
    {
        return m_values.at(static_cast<std::size_t>(counter));
    }

private:
    Count& at(LessonCounter counter) { return m_values.at(static_cast<std::size_t>(counter)); }

    std::array<Count, namesOf(LessonCounter{}).size()> m_values{};
};

}  // namespace broadscope
