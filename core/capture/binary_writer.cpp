#include "core/capture/byte_writer.h"

namespace broadscope::binary {
namespace {

void writeObject(ByteWriter& out, const TraceObject& object)
{
    out.id(object.id);
    out.byte(object.type);
    out.byte(bitIf(object.jumped, Jumped) | bitIf(object.rounded, Rounded) | bitIf(object.from.has_value(), HasFrom) |
             bitIf(object.filter.has_value(), HasFilter));
    out.box(object.box);
    if (object.from) out.reals({object.from->x, object.from->y});
    if (!object.filter) return;
    out.varint(object.filter->category);
    out.varint(object.filter->mask);
}

void writePoolEvent(ByteWriter& out, const PoolEvent& event)
{
    out.text(event.pool);
    out.byte(static_cast<unsigned>(event.kind));
    if (event.kind != PoolEvent::Kind::Refuse) out.varint(event.number);
    if (event.kind == PoolEvent::Kind::Fire) out.id(event.id);
    if (event.kind == PoolEvent::Kind::Free) out.byte(static_cast<unsigned>(event.why));
}

}  // namespace

std::string write(const TraceHeader& header)
{
    const GameRules& rules = header.rules;
    ByteWriter out{std::string(magic)};
    out.part(Kind::Header, [&] {
        out.varint(static_cast<std::uint64_t>(header.version()));
        if (!rules.name.empty()) out.part(Kind::Game, [&] { out.text(rules.name); });
        out.part(Kind::Rules, [&] {
            out.byte(bitIf(rules.pairsAre == PairsAre::Candidates, Candidates) | bitIf(rules.yUp, YUp) |
                     bitIf(rules.sharedEdges, SharedEdges) | bitIf(rules.bothDirections, BothDirections) |
                     bitIf(rules.masks == MaskRule::Both, BothMasks) |
                     bitIf(rules.pairsAre == PairsAre::Begins, Begins));
        });
        out.part(Kind::PixelsPerUnit, [&] { out.reals({rules.pixelsPerUnit}); });
        if (rules.nodeSize) out.part(Kind::NodeSize, [&] { out.reals({*rules.nodeSize}); });
        if (header.world) {
            out.part(Kind::World, [&] {
                out.box(header.world->bounds);
                out.byte(static_cast<unsigned>(header.world->edges));
            });
        }
        out.list(Kind::TypeDefs, header.types, [&](const TypeDef& type) {
            out.text(type.name);
            out.byte(bitIf(type.swept, Swept) | bitIf(type.colour.has_value(), Coloured));
            if (!type.colour) return;
            for (const unsigned part : {type.colour->red, type.colour->green, type.colour->blue}) out.byte(part);
        });
        out.interactions(header.interactions);
        if (header.engine) writeEngineFields(out, *header.engine);
    });
    return std::move(out.bytes);
}

std::string write(const TraceFrame& frame)
{
    ByteWriter out;
    out.part(Kind::Frame, [&] {
        out.varint(static_cast<std::uint64_t>(frame.number));
        out.list(Kind::TypeNames, frame.types, [&](const std::string& name) { out.text(name); });
        out.list(Kind::Objects, frame.objects, [&](const TraceObject& object) { writeObject(out, object); });
        if (frame.engine) writeEngineFields(out, *frame.engine);
        out.list(Kind::Pairs, frame.pairs, [&](const NamePair& pair) { out.pair(pair); });
        out.list(Kind::Ignored, frame.ignored, [&](const TraceIgnored& ignored) {
            out.pair(ignored.pair);
            out.text(ignored.reason);
        });
        out.interactions(frame.interactions);
        out.list(Kind::Dirty, frame.dirty, [&](NodeKey node) { out.node(node); });
        out.list(Kind::Pcls, frame.pcls, [&](const TracePcl& pcl) {
            out.node(pcl.node);
            out.byte(bitIf(pcl.rebuilt, 1));
            out.varint(pcl.members.size());
            for (const std::string& member : pcl.members) out.id(member);
        });
        out.list(Kind::Pools, frame.pools, [&](const PoolEvent& event) { writePoolEvent(out, event); });
        out.list(Kind::Notes, frame.notes, [&](const std::string& note) { out.text(note); });
        out.list(Kind::Timings, frame.timings, [&](const GameTiming& timing) {
            out.text(timing.name);
            out.reals({timing.milliseconds});
        });
    });
    return std::move(out.bytes);
}

}  // namespace broadscope::binary
