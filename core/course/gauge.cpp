#include "core/course/gauge.h"

#include <cmath>

namespace broadscope {

std::string_view captionOf(Gauge gauge)
{
    constexpr auto captions =
        nameList("Slots visited", "Active objects", "Moving objects", "Curious objects", "Box tests", "Pairs",
                 "Pairs kept", "Dirty nodes", "PCLs built", "PCLs reused", "Objects copied", "Comparisons", "Node size",
                 "Frame", "Findings", "Pool capacity", "Live bullets", "High-water mark", "Bullets fired",
                 "Shots refused", "Bullets that hit", "Bullets created");
    static_assert(captions.size() == namesOf(Gauge{}).size());
    return captions.at(static_cast<std::size_t>(gauge));
}

Readings::Readings(const Frame& frame, std::size_t findings)
{
    const WorkCounts& counts = frame.counts;
    at(Gauge::Visited) = counts.visited;
    at(Gauge::Active) = counts.active;
    at(Gauge::Moving) = counts.moving;
    at(Gauge::Curious) = counts.curious;
    at(Gauge::OverlapTests) = counts.overlapTests;
    at(Gauge::Pairs) = frame.pairs.size();
    at(Gauge::PairsKept) = counts.pairsKept;
    at(Gauge::DirtyNodes) = counts.dirtyNodes;
    at(Gauge::PclRebuilds) = counts.pclRebuilds;
    at(Gauge::PclHits) = counts.pclHits;
    at(Gauge::ObjectsCopied) = counts.objectsCopied;
    at(Gauge::Comparisons) = counts.comparisons;
    at(Gauge::CellSize) = static_cast<Count>(std::lround(frame.setup->broadPhase.cellSize));
    at(Gauge::Frame) = static_cast<Count>(frame.number);
    at(Gauge::Findings) = findings;
    for (const PoolSnapshot& pool : frame.pools) {
        at(Gauge::Capacity) += pool.counts.capacity;
        at(Gauge::Live) += pool.counts.live;
        at(Gauge::HighWater) += pool.counts.highWater;
        at(Gauge::Fired) += pool.counts.fired;
        at(Gauge::Refused) += pool.counts.refused;
        at(Gauge::Hit) += pool.counts.hit;
        at(Gauge::Created) += pool.counts.created;
    }
}

}  // namespace broadscope
