#include "core/capture/json_engine.h"
#include "core/capture/json_form.h"

namespace broadscope::jsonl {
namespace {

json::Text plainText(const std::string& text)
{
    return json::of(text);
}

json::Text pairText(const NamePair& pair)
{
    return json::list({json::of(pair.first), json::of(pair.second)});
}

json::Text nodeText(NodeKey node)
{
    return json::list({json::of(node.column), json::of(node.row)});
}

json::Text objectText(const TraceObject& object, const std::string& type)
{
    const Box& box = object.box;
    json::Record record;
    record.add("id", object.id).addUnless(std::string(), "type", type);
    record.add("box",
               json::list({numberText(box.x), numberText(box.y), numberText(box.width), numberText(box.height)}));
    if (object.from) record.add("from", json::list({numberText(object.from->x), numberText(object.from->y)}));
    if (object.filter) record.add("category", object.filter->category).add("mask", object.filter->mask);
    return record.addUnless(false, "jumped", object.jumped).addUnless(false, "rounded", object.rounded).line();
}

json::Text poolEventText(const PoolEvent& event)
{
    json::Record record;
    record.add("pool", event.pool);
    record.add(nameOf(event.kind), event.kind == PoolEvent::Kind::Refuse ? json::of(true) : json::of(event.number));
    if (event.kind == PoolEvent::Kind::Free)
        record.add("why", PoolEvent::endings.at(static_cast<std::size_t>(event.why)));
    return record.addUnless(std::string(), "id", event.id).line();
}

}  // namespace

std::string write(const TraceHeader& header)
{
    const GameRules& rules = header.rules;
    json::Record record;
    record.add("format", traceFormatName).add("version", header.version()).addUnless(std::string(), "game", rules.name);
    record.add("pairsAre", nameOf(rules.pairsAre)).addUnless(false, "yUp", rules.yUp);
    record.addUnless(1.0F, "pixelsPerUnit", rules.pixelsPerUnit).addUnless(false, "sharedEdges", rules.sharedEdges);
    record.addUnless(false, "bothDirections", rules.bothDirections);
    record.addUnless(nameOf(MaskRule::Either), "masks", nameOf(rules.masks));
    if (rules.nodeSize) record.add("nodeSize", *rules.nodeSize);
    if (header.world)
        record.add("world",
                   json::Record().add("bounds", header.world->bounds).add("edges", nameOf(header.world->edges)).line());
    if (!header.types.empty()) {
        record.add("types", listText(header.types, [](const TypeDef& type) {
                       json::Record item;
                       item.add("name", type.name).addUnless(false, "swept", type.swept);
                       return (type.colour ? item.add("colour", type.colour->text()) : item).line();
                   }));
    }
    if (header.interactions) record.add("interactions", listText(*header.interactions, pairText));
    if (header.engine) addEngineKeys(record, *header.engine);
    return record.line().text + '\n';
}

std::string write(const TraceFrame& frame)
{
    json::Record record;
    const auto addAny = [&](std::string_view key, const auto& items, auto write) {
        if (!items.empty()) record.add(key, listText(items, write));
    };
    record.add("frame", frame.number);
    if (frame.engine) {
        addEngineKeys(record, *frame.engine);
    } else {
        record.add("objects", listText(frame.objects, [&](const TraceObject& object) {
                       return objectText(object, frame.types.at(object.type));
                   }));
    }
    record.add("pairs", listText(frame.pairs, pairText));
    addAny("ignored", frame.ignored, [](const TraceIgnored& ignored) {
        return json::list({json::of(ignored.pair.first), json::of(ignored.pair.second), json::of(ignored.reason)});
    });
    if (frame.interactions) record.add("interactions", listText(*frame.interactions, pairText));
    addAny("dirty", frame.dirty, nodeText);
    addAny("pcls", frame.pcls, [](const TracePcl& pcl) {
        json::Record item;
        item.add("node", nodeText(pcl.node)).addUnless(false, "rebuilt", pcl.rebuilt);
        return item.add("members", listText(pcl.members, plainText)).line();
    });
    addAny("pools", frame.pools, poolEventText);
    addAny("notes", frame.notes, plainText);
    json::Record timings;
    for (const GameTiming& timing : frame.timings) timings.add(timing.name, numberText(timing.milliseconds));
    if (!frame.timings.empty()) record.add("timings", timings.line());
    return record.line().text + '\n';
}

}  // namespace broadscope::jsonl
