#include "core/formats/native/frame_writer.h"

#include "core/formats/json/json_text.h"

namespace broadscope {
namespace {

template <typename Wanted>
json::Text pairList(const Frame& frame, const std::vector<FramePair>& pairs, Wanted wanted)
{
    std::vector<std::pair<std::string, std::string>> named;
    for (const FramePair& pair : pairs) {
        if (!wanted(pair)) continue;
        auto& ids = named.emplace_back(frame.nameOf(pair.a), frame.nameOf(pair.b));
        if (ids.second < ids.first) ids.first.swap(ids.second);
    }
    std::ranges::sort(named);
    std::vector<json::Text> items;
    items.reserve(named.size());
    for (const auto& [a, b] : named) items.push_back(json::list({json::of(a), json::of(b)}));
    return json::list(items);
}

json::Text statsOf(const WorkCounts& counts)
{
    json::Record record;
    record.add("active", counts.active).add("moving", counts.moving).add("overlapTests", counts.overlapTests);
    record.add("dirtyNodes", counts.dirtyNodes).add("pclRebuilds", counts.pclRebuilds).add("pclHits", counts.pclHits);
    record.add("objectsCopied", counts.objectsCopied).add("visited", counts.visited).add("curious", counts.curious);
    return record.add("comparisons", counts.comparisons).add("refiled", counts.refiled).line();
}

json::Text totalsOf(const PoolCounts& counts)
{
    json::Record record;
    record.add("capacity", counts.capacity).add("live", counts.live).add("highWater", counts.highWater);
    record.add("fired", counts.fired).add("refused", counts.refused).add("hit", counts.hit);
    record.add("offscreen", counts.offscreen).add("expired", counts.expired).add("created", counts.created);
    return record.add("recycled", counts.recycled).line();
}

}  // namespace

std::string writeFrameLine(const Frame& frame)
{
    const auto all = [](const FramePair& /*pair*/) { return true; };
    const auto begins = [](const FramePair& pair) { return pair.age == 0; };
    json::Record pools;
    for (const PoolSnapshot& pool : frame.pools) pools.add(frame.nameOf({pool.weapon}), totalsOf(pool.counts));
    json::Record line;
    line.add("frame", frame.number).add("pairs", pairList(frame, frame.pairs, all));
    line.add("begin", pairList(frame, frame.pairs, begins)).add("end", pairList(frame, frame.ended, all));
    return line.add("stats", statsOf(frame.counts)).add("pools", pools.line()).line().text;
}

}  // namespace broadscope
