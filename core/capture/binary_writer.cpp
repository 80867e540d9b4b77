#include "core/capture/binary_form.h"

#include <bit>
#include <charconv>

namespace broadscope::binary {
namespace {

class ByteWriter {
public:
    std::string bytes;

    void byte(unsigned value) { bytes += static_cast<char>(value); }

    void word(std::uint32_t value)
    {
        for (unsigned shift = 0; shift < 32; shift += 8) byte(value >> shift & 0xffU);
    }

    void varint(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7U) byte((value & 0x7fU) | 0x80U);
        byte(value & 0x7fU);
    }

    void reals(std::initializer_list<float> values)
    {
        for (const float value : values) word(std::bit_cast<std::uint32_t>(value));
    }

    void box(const Box& value) { reals({value.x, value.y, value.width, value.height}); }

    void node(NodeKey key)
    {
        word(static_cast<std::uint32_t>(key.column));
        word(static_cast<std::uint32_t>(key.row));
    }

    void text(std::string_view value)
    {
        varint(value.size());
        bytes += value;
    }

    /// Writes an id as a number if that reads back as the same text, and otherwise as text.
    void id(std::string_view value)
    {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
        const bool plain = error == std::errc() && end == value.data() + value.size() && number + 1 > 0 &&
                           (value.size() == 1 || value[0] != '0');
        varint(plain ? number + 1 : 0);
        if (!plain) text(value);
    }

    template <typename Fill>
    void part(Kind kind, Fill fill)
    {
        byte(static_cast<unsigned>(kind));
        word(0);
        const std::size_t start = bytes.size();
        fill();
        ByteWriter length;
        length.word(static_cast<std::uint32_t>(bytes.size() - start));
        std::ranges::copy(length.bytes, bytes.begin() + static_cast<std::ptrdiff_t>(start - 4));
    }

    template <typename Item, typename Write>
    void list(Kind kind, const std::vector<Item>& items, Write write)
    {
        if (!items.empty()) part(kind, [&] { std::ranges::for_each(items, write); });
    }

    /// Writes the interactions even if the list is empty. An empty list means that nothing interacts; an absent one
    /// does not.
    void interactions(const std::optional<std::vector<NamePair>>& cells)
    {
        if (!cells) return;
        part(Kind::Interactions, [&] {
            for (const auto& [one, other] : *cells) {
                text(one);
                text(other);
            }
        });
    }

    void pair(const NamePair& ids)
    {
        id(ids.first);
        id(ids.second);
    }
};

unsigned bitIf(bool condition, unsigned bit)
{
    return condition ? bit : 0;
}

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
        out.varint(traceFormatVersion);
        if (!rules.name.empty()) out.part(Kind::Game, [&] { out.text(rules.name); });
        out.part(Kind::Rules, [&] {
            out.byte(bitIf(rules.pairsAre == PairsAre::Candidates, Candidates) | bitIf(rules.yUp, YUp) |
                     bitIf(rules.sharedEdges, SharedEdges) | bitIf(rules.bothDirections, BothDirections) |
                     bitIf(rules.masks == MaskRule::Both, BothMasks));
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
