#include "core/base/text.h"
#include "core/capture/binary_form.h"
#include "core/capture/header_checks.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

#include <bit>
#include <simdjson.h>

namespace broadscope::binary {
namespace {

[[noreturn]] void refuse(std::string cause)
{
    throw InputError({.cause = std::move(cause)});
}

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_bytes(bytes) {}

    [[nodiscard]] bool hasMore() const { return !m_bytes.empty(); }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_bytes.size()) refuse("a field runs past the end of its record");
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::uint32_t word()
    {
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char part : take(4))
            value |= std::uint32_t{static_cast<std::uint8_t>(part)} << std::exchange(shift, shift + 8);
        return value;
    }

    std::uint64_t varint()
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint8_t part = byte();
            value |= std::uint64_t{part & 0x7fU} << shift;
            if (part < 0x80) return value;
        }
        refuse("a number has more than 64 bits");
    }

    std::uint64_t varintUpTo(std::uint64_t most, std::string_view what)
    {
        const std::uint64_t value = varint();
        if (value > most) refuse(fmt::format("{} is {}, past the limit of {}", what, grouped(value), grouped(most)));
        return value;
    }

    float real() { return std::bit_cast<float>(word()); }
    Vec2 point() { return {real(), real()}; }
    Box box() { return {real(), real(), real(), real()}; }
    NodeKey node() { return {nodeIndex(), nodeIndex()}; }

    /// Reads a string. Games use any encoding, so bytes that are not UTF-8 are escaped instead of refused.
    std::string text()
    {
        const std::string_view bytes = take(varint());
        if (simdjson::validate_utf8(bytes)) return std::string(bytes);
        std::string escaped;
        for (const char letter : bytes) {
            const auto code = static_cast<std::uint8_t>(letter);
            escaped += code < 0x80 ? std::string(1, letter) : fmt::format("\\x{:x}", code);
        }
        return escaped;
    }

    std::string typeName()
    {
        std::string name = text();
        return name.empty() ? std::string(untypedName) : name;
    }

    std::string idOrNone()
    {
        const std::uint64_t value = varint();
        return value > 0 ? std::to_string(value - 1) : text();
    }

    std::string id()
    {
        std::string given = idOrNone();
        if (given.empty()) refuse("an id is empty");
        return given;
    }

    template <typename Item, typename Read>
    void readAll(std::vector<Item>& items, Read read)
    {
        while (hasMore()) {
            if (items.size() == limits::traceListItems)
                refuse("a list is longer than the limit of " + grouped(limits::traceListItems));
            items.push_back(read());
        }
    }

    template <typename Read>
    void forEachField(Read read)
    {
        while (hasMore()) {
            const auto kind = static_cast<Kind>(byte());
            read(kind, ByteReader(take(word())));
        }
    }

private:
    std::int32_t nodeIndex()
    {
        const auto index = std::bit_cast<std::int32_t>(word());
        if (index < -furthestNodeIndex || index > furthestNodeIndex)
            refuse(fmt::format("a node's index is {}, past the limit of {}", index, grouped(furthestNodeIndex)));
        return index;
    }

    std::string_view m_bytes;
};

void readInteractions(ByteReader& field, std::optional<std::vector<NamePair>>& interactions)
{
    if (!interactions) interactions.emplace();
    field.readAll(*interactions, [&] { return NamePair{field.typeName(), field.typeName()}; });
}

void readRules(std::uint8_t bits, GameRules& rules)
{
    rules.pairsAre = (bits & Candidates) != 0 ? PairsAre::Candidates : PairsAre::Overlaps;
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

TraceObject readObject(ByteReader& field)
{
    TraceObject object{field.id(), field.byte()};
    const std::uint8_t bits = field.byte();
    object.box = field.box();
    object.jumped = (bits & Jumped) != 0;
    object.rounded = (bits & Rounded) != 0 && hasRoundNumbers(object.box);
    if ((bits & HasFrom) != 0) object.from = field.point();
    if ((bits & HasFilter) != 0) object.filter = CollisionFilter{field.varint(), field.varint()};
    return object;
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

}  // namespace

std::size_t lengthIn(std::string_view head)
{
    return ByteReader(head.substr(1)).word();
}

TraceHeader readHeader(std::string_view bytes)
{
    ByteReader record(bytes);
    if (const std::optional<std::string> error = versionError(record.varint())) refuse("the version " + *error);
    TraceHeader header;
    record.forEachField([&](Kind kind, ByteReader field) {
        switch (kind) {
        case Kind::Game: header.rules.name = field.text(); break;
        case Kind::Rules: readRules(field.byte(), header.rules); break;
        case Kind::PixelsPerUnit: header.rules.pixelsPerUnit = field.real(); break;
        case Kind::NodeSize: header.rules.nodeSize = field.real(); break;
        case Kind::World:
            header.world = Space{field.box(), static_cast<Edges>(field.varintUpTo(2, "the world's kind of edge"))};
            break;
        case Kind::TypeDefs: field.readAll(header.types, [&] { return readTypeDef(field); }); break;
        case Kind::Interactions: readInteractions(field, header.interactions); break;
        default: break;
        }
    });
    if (const std::optional<std::string> error = headerError(header)) refuse(*error);
    return header;
}

TraceFrame readFrame(std::string_view bytes)
{
    ByteReader record(bytes);
    TraceFrame frame{static_cast<FrameNumber>(record.varintUpTo(limits::traceFrameNumber, "the frame's number"))};
    const auto pairIn = [](ByteReader& field) { return NamePair{field.id(), field.id()}; };
    record.forEachField([&](Kind kind, ByteReader field) {
        switch (kind) {
        case Kind::TypeNames: field.readAll(frame.types, [&] { return field.typeName(); }); break;
        case Kind::Objects: field.readAll(frame.objects, [&] { return readObject(field); }); break;
        case Kind::Pairs: field.readAll(frame.pairs, [&] { return pairIn(field); }); break;
        case Kind::Ignored:
            field.readAll(frame.ignored, [&] { return TraceIgnored{pairIn(field), field.text()}; });
            break;
        case Kind::Interactions: readInteractions(field, frame.interactions); break;
        case Kind::Dirty: field.readAll(frame.dirty, [&] { return field.node(); }); break;
        case Kind::Pcls: field.readAll(frame.pcls, [&] { return readPcl(field); }); break;
        case Kind::Pools: field.readAll(frame.pools, [&] { return readPoolEvent(field); }); break;
        case Kind::Notes: field.readAll(frame.notes, [&] { return field.text(); }); break;
        case Kind::Timings: field.readAll(frame.timings, [&] { return GameTiming{field.text(), field.real()}; }); break;
        default: break;
        }
    });
    for (const TraceObject& object : frame.objects) {
        if (object.type >= frame.types.size())
            refuse("the type of " + inQuotes(object.id) + " is not in the frame's list of types");
    }
    return frame;
}

}  // namespace broadscope::binary
