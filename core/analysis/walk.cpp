#include "core/analysis/walk.h"

#include "core/base/text.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

std::string describeQuery(const Frame& frame, const PairTestLog::Entry& entry)
{
    const std::string querier = frame.nameIn(entry.querier);
    if (entry.tested) {
        const bool isPair = frame.timesReported(entry.querier, *entry.tested) > 0;
        return querier + " against " + frame.nameIn(*entry.tested) + (isPair ? ": a pair" : ": no pair");
    }
    const std::string tests = counted(frame.objects[entry.querier].tests, "test");
    if (!frame.grid) return querier + " looks for pairs, and makes " + tests;
    const std::vector<const GridSnapshot::Node*> nodes = frame.grid->nodesHolding(entry.querier);
    if (nodes.size() != 1 || nodes[0]->key.tier > 0)
        return querier + " is too large for a PCL, reads the nodes around it, and makes " + tests;
    return querier + (entry.rebuiltPcl ? " rebuilds" : " reuses") + " the PCL of " + toText(nodes[0]->key) + ", with " +
           counted(frame.grid->cachedPcl(*nodes[0]).size(), "member") + ", and makes " + tests;
}

template <typename Events>
std::size_t overAllPools(const Frame& frame, Events events)
{
    std::size_t count = 0;
    for (const PoolSnapshot& pool : frame.pools) count += (pool.*events).size();
    return count;
}

}  // namespace

std::vector<WalkStop> walkThrough(const Frame& frame)
{
    std::vector<WalkStop> stops;
    for (std::size_t index = 0; index < namesOf(Phase{}).size(); ++index) {
        const auto phase = static_cast<Phase>(index);
        stops.push_back({phase});
        if (phase != Phase::FindPairs || !frame.queries) continue;
        for (const PairTestLog::Entry& entry : frame.queries->entries) stops.push_back({phase, entry});
    }
    return stops;
}

std::string describe(const Frame& frame, const WalkStop& stop)
{
    if (stop.entry) return describeQuery(frame, *stop.entry);
    const WorkCounts& counts = frame.counts;
    const auto reacts = [&](const FramePair& pair) {
        return frame.setup->reactionOf({frame.objects[pair.slotA].type, frame.objects[pair.slotB].type}) != nullptr;
    };
    switch (stop.phase) {
    case Phase::Inputs: return "Inputs and script: positions are remembered, and behaviours choose their velocities";
    case Phase::Fire: return "Weapons fire: " + counted(overAllPools(frame, &PoolSnapshot::spawns), "bullet");
    case Phase::Move:
        return "Move, then bounce or wrap: " + grouped(counts.moving) + " of " +
               counted(counts.active, "active object") + " moved";
    case Phase::File:
        return frame.grid ? "File in the grid: " + counted(counts.dirtyNodes, "node") + " dirtied"
                          : "File: the strategy updates its structure for what moved";
    case Phase::FindPairs:
        return "Find pairs: " + counted(counts.curious, "curious object") + ", " +
               counted(counts.overlapTests, "test") + ", " + counted(counts.pairsFound, "pair") + " found and " +
               grouped(counts.pairsKept) + " kept";
    case Phase::React:
        return "Reactions: " + counted(static_cast<std::size_t>(std::ranges::count_if(frame.pairs, reacts)), "pair") +
               " with a reaction";
    case Phase::Retire: break;
    }
    return "Retire bullets: " + counted(overAllPools(frame, &PoolSnapshot::despawns), "slot") + " freed";
}

}  // namespace broadscope
