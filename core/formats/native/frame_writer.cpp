#include "core/formats/native/frame_writer.h"

#include "core/formats/json/json_text.h"
#include "core/frame/frame_contacts.h"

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

json::Text statsOf(const Frame& frame)
{
    const WorkCounts& counts = frame.counts;
    json::Record record;
    record.add("active", counts.active).add("moving", counts.moving).add("overlapTests", counts.overlapTests);
    record.add("dirtyNodes", counts.dirtyNodes).add("pclRebuilds", counts.pclRebuilds).add("pclHits", counts.pclHits);
    record.add("objectsCopied", counts.objectsCopied).add("visited", counts.visited).add("curious", counts.curious);
    record.add("comparisons", counts.comparisons).add("refiled", counts.refiled);
    return record.add("candidates", frame.candidates()).add("shapeTests", frame.shapeTests).line();
}

/// Returns each pair's contact, in the order in which `pairList` gives the pairs.
json::Text contactList(const Frame& frame)
{
    std::vector<std::pair<std::pair<std::string, std::string>, std::pair<Slot, Slot>>> named;
    for (const FramePair& pair : frame.pairs) {
        auto& [ids, slots] = named.emplace_back(std::pair(frame.nameOf(pair.a), frame.nameOf(pair.b)),
                                                std::pair(pair.slotA, pair.slotB));
        if (ids.first <= ids.second) continue;
        ids.first.swap(ids.second);
        std::swap(slots.first, slots.second);
    }
    std::ranges::sort(named);
    std::vector<json::Text> items;
    for (const auto& [ids, slots] : named) {
        const shapes::Contact contact = contactOn(frame, slots.first, slots.second);
        // Adding zero turns -0 into 0.
        std::vector<json::Text> points;
        for (const Vec2 point : std::span(contact.points).first(contact.pointCount))
            points.push_back(json::of(point + Vec2{}));
        json::Record record;
        record.add("pair", json::list({json::of(ids.first), json::of(ids.second)}));
        record.add("normal", contact.normal + Vec2{})
            .add("depth", contact.depth + 0.0F)
            .add("points", json::list(points));
        items.push_back(record.addUnless(1.0F, "time", contact.time).line());
    }
    return json::list(items);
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

std::string writeFrameLine(const Frame& frame, bool withContacts)
{
    const auto all = [](const FramePair& /*pair*/) { return true; };
    const auto begins = [](const FramePair& pair) { return pair.age == 0; };
    json::Record pools;
    for (const PoolSnapshot& pool : frame.pools) pools.add(frame.nameOf({pool.weapon}), totalsOf(pool.counts));
    json::Record line;
    line.add("frame", frame.number).add("pairs", pairList(frame, frame.pairs, all));
    line.add("begin", pairList(frame, frame.pairs, begins)).add("end", pairList(frame, frame.ended, all));
    if (withContacts) line.add("contacts", contactList(frame));
    return line.add("stats", statsOf(frame)).add("pools", pools.line()).line().text;
}

}  // namespace broadscope
