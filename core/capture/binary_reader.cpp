#include "core/base/prefetch.h"
#include "core/capture/byte_reader.h"

namespace broadscope::binary {
namespace {

void readInteractions(ByteReader& field, std::optional<std::vector<NamePair>>& interactions)
{
    if (!interactions) interactions.emplace();
    field.readAll(*interactions, [&] { return NamePair{field.typeName(), field.typeName()}; });
}

void readRules(std::uint8_t bits, TraceHeader& header)
{
    GameRules& rules = header.rules;
    rules.pairsAre = (bits & Candidates) != 0 ? PairsAre::Candidates : PairsAre::Overlaps;
    if (header.engine && (bits & Begins) != 0) rules.pairsAre = PairsAre::Begins;
    rules.yUp = (bits & YUp) != 0;
    rules.sharedEdges = (bits & SharedEdges) != 0;
    rules.bothDirections = (bits & BothDirections) != 0;
    rules.masks = (bits & BothMasks) != 0 ? MaskRule::Both : MaskRule::Either;
}

TypeDef readTypeDef(ByteReader& field)
{
    TypeDef type{field.typeName()};
    const std::uint8_t bits = field.byte();
    type.swept = (bits & Swept) != 0;
    if ((bits & Coloured) != 0) type.colour = Colour{field.byte(), field.byte(), field.byte()};
    return type;
}

void readObject(ByteReader& field, TraceObject& object)
{
    prefetch(&object, 16);
    field.readId(object.id);
    object.type = field.byte();
    const std::uint8_t bits = field.byte();
    object.box = field.box();
    object.jumped = (bits & Jumped) != 0;
    object.rounded = (bits & Rounded) != 0 && hasRoundNumbers(object.box);
    if ((bits & HasFrom) != 0) object.from = field.point();
    if ((bits & HasFilter) != 0) object.filter = CollisionFilter{field.varint(), field.varint()};
}

[[gnu::flatten]] void readObjects(ByteReader field, std::vector<TraceObject>& objects)
{
    constexpr std::size_t shortestObject = 19;
    if (objects.empty()) objects.reserve(std::min(limits::objects, field.bytesLeft() / shortestObject));
    field.fillAll(objects, [&](TraceObject& object) { readObject(field, object); });
}

void readPairs(ByteReader field, std::vector<NamePair>& pairs)
{
    constexpr std::size_t usualPair = 4;
    if (pairs.empty()) pairs.reserve(std::min(limits::objects, field.bytesLeft() / usualPair));
    field.fillAll(pairs, [&](NamePair& pair) {
        field.readId(pair.first);
        field.readId(pair.second);
    });
}

TracePcl readPcl(ByteReader& field)
{
    TracePcl pcl{field.node(), field.byte() != 0};
    for (std::uint64_t left = field.varintUpTo(limits::objects, "a PCL's length"); left > 0; --left)
        pcl.members.push_back(field.id());
    return pcl;
}

PoolEvent readPoolEvent(ByteReader& field)
{
    PoolEvent event{field.text()};
    if (event.pool.empty()) refuse("a pool's name is empty");
    event.kind = static_cast<PoolEvent::Kind>(field.varintUpTo(namesOf(event.kind).size() - 1, "a pool event's kind"));
    if (event.kind != PoolEvent::Kind::Refuse)
        event.number =
            static_cast<std::uint32_t>(field.varintUpTo(limits::tracePoolSlots, "a pool's slot or capacity"));
    if (event.kind == PoolEvent::Kind::Fire) event.id = field.idOrNone();
    if (event.kind == PoolEvent::Kind::Free)
        event.why = static_cast<Retirement>(field.varintUpTo(PoolEvent::endings.size() - 1, "the reason for freeing"));
    return event;
}

/// Moves the objects of version 1's field among the others. That field stays the quickest way to send many boxes.
void takePlainBoxes(TraceFrame& frame, EngineRecord& engine)
{
    for (TraceObject& plain : std::exchange(frame.objects, {})) {
        GameObject object{
            .type = frame.types[plain.type], .box = plain.box, .jumped = plain.jumped, .from = plain.from};
        if (plain.filter) object.category = plain.filter->category;
        if (plain.filter) object.mask = plain.filter->mask;
        engine.objects.push_back(changeBetween(std::move(plain.id), {}, object));
    }
    frame.types.clear();
}

}  // namespace

std::size_t lengthIn(std::string_view head)
{
    return ByteReader(head.substr(1)).word();
}

TraceHeader readHeader(std::string_view bytes)
{
    ByteReader record(bytes);
    const std::uint64_t version = record.varint();
    if (const std::optional<std::string> error = versionError(version)) refuse("the version " + *error);
    TraceHeader header;
    if (version > 1) header.engine.emplace();
    record.forEachField([&](Kind kind, ByteReader field) {
        switch (kind) {
        case Kind::Game: header.rules.name = field.text(); break;
        case Kind::Rules: readRules(field.byte(), header); break;
        case Kind::PixelsPerUnit: header.rules.pixelsPerUnit = field.real(); break;
        case Kind::NodeSize: header.rules.nodeSize = field.real(); break;
        case Kind::World:
            header.world = Space{field.box(), static_cast<Edges>(field.varintUpTo(2, "the world's kind of edge"))};
            break;
        case Kind::TypeDefs: field.readAll(header.types, [&] { return readTypeDef(field); }); break;
        case Kind::Interactions: readInteractions(field, header.interactions); break;
        default:
            if (header.engine) readEngineField(kind, field, *header.engine);
        }
    });
    if (const std::optional<std::string> error = headerError(header)) refuse(*error);
    return header;
}

TraceFrame readFrame(std::string_view bytes, int version)
{
    ByteReader record(bytes);
    TraceFrame frame{static_cast<FrameNumber>(record.varintUpTo(limits::traceFrameNumber, "the frame's number"))};
    if (version > 1) frame.engine.emplace();
    const auto pairIn = [](ByteReader& field) { return NamePair{field.id(), field.id()}; };
    record.forEachField([&](Kind kind, ByteReader field) {
        switch (kind) {
        case Kind::TypeNames: field.readAll(frame.types, [&] { return field.typeName(); }); break;
        case Kind::Objects: readObjects(field, frame.objects); break;
        case Kind::Pairs: readPairs(field, frame.pairs); break;
        case Kind::Ignored:
            field.readAll(frame.ignored, [&] { return TraceIgnored{pairIn(field), field.text()}; });
            break;
        case Kind::Interactions: readInteractions(field, frame.interactions); break;
        case Kind::Dirty: field.readAll(frame.dirty, [&] { return field.node(); }); break;
        case Kind::Pcls: field.readAll(frame.pcls, [&] { return readPcl(field); }); break;
        case Kind::Pools: field.readAll(frame.pools, [&] { return readPoolEvent(field); }); break;
        case Kind::Notes: field.readAll(frame.notes, [&] { return field.text(); }); break;
        case Kind::Timings: field.readAll(frame.timings, [&] { return GameTiming{field.text(), field.real()}; }); break;
        default:
            if (frame.engine) readEngineField(kind, field, *frame.engine);
        }
    });
    for (const TraceObject& object : frame.objects) {
        if (object.type >= frame.types.size())
            refuse("the type of " + inQuotes(object.id) + " is not in the frame's list of types");
    }
    if (frame.engine) takePlainBoxes(frame, *frame.engine);
    return frame;
}

}  // namespace broadscope::binary
