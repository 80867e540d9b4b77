#include "core/course/lesson_counter.h"

#include "core/frame/frame.h"

#include <cmath>

namespace broadscope {

std::string_view captionOf(LessonCounter counter)
{
    constexpr auto captions =
        nameList("Slots visited", "Active objects", "Moving objects", "Curious objects", "Box tests", "Pairs",
                 "Pairs kept", "Dirty nodes", "PCLs built", "PCLs reused", "Objects copied", "Comparisons", "Node size",
                 "Frame", "Findings", "Pool capacity", "Live bullets", "High-water mark", "Bullets fired",
                 "Shots refused", "Bullets that hit", "Bullets created", "Entries filed");
    static_assert(captions.size() == namesOf(LessonCounter{}).size());
    return captions.at(static_cast<std::size_t>(counter));
}

CounterValues::CounterValues(const Frame& frame, std::size_t findings)
{
    const WorkCounts& counts = frame.counts;
    at(LessonCounter::Visited) = counts.visited;
    at(LessonCounter::Active) = counts.active;
    at(LessonCounter::Moving) = counts.moving;
    at(LessonCounter::Curious) = counts.curious;
    at(LessonCounter::OverlapTests) = counts.overlapTests;
    at(LessonCounter::Pairs) = frame.pairs.size();
    at(LessonCounter::PairsKept) = counts.pairsKept;
    at(LessonCounter::DirtyNodes) = counts.dirtyNodes;
    at(LessonCounter::PclRebuilds) = counts.pclRebuilds;
    at(LessonCounter::PclHits) = counts.pclHits;
    at(LessonCounter::ObjectsCopied) = counts.objectsCopied;
    at(LessonCounter::Comparisons) = counts.comparisons;
    at(LessonCounter::Refiled) = counts.refiled;
    at(LessonCounter::CellSize) = static_cast<Count>(std::lround(frame.setup->broadPhase.cellSize));
    at(LessonCounter::Frame) = static_cast<Count>(frame.number);
    at(LessonCounter::Findings) = findings;
    for (const PoolSnapshot& pool : frame.pools) {
        at(LessonCounter::Capacity) += pool.counts.capacity;
        at(LessonCounter::Live) += pool.counts.live;
        at(LessonCounter::HighWater) += pool.counts.highWater;
        at(LessonCounter::Fired) += pool.counts.fired;
        at(LessonCounter::Refused) += pool.counts.refused;
        at(LessonCounter::Hit) += pool.counts.hit;
        at(LessonCounter::Created) += pool.counts.created;
    }
}

}  // namespace broadscope
