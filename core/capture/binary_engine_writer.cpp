#include "core/capture/byte_writer.h"

namespace broadscope::binary {
namespace {

/// Writes a value of any type in the table of keys.
class KeyWriter {
public:
    explicit KeyWriter(ByteWriter& out) : m_out(out) {}

    template <typename Record>
    void record(const Record& keys, std::bitset<ObjectRecord::mostKeys> given = {})
    {
        forEachKey<Record>([&](std::size_t place, std::string_view /*name*/, auto member) {
            const auto code = static_cast<unsigned>(place + 1);
            if (!isDefault(keys.*member)) {
                m_out.byte(code);
                write(keys.*member);
            } else if (given[place]) {
                m_out.byte(code + clearedKey);
            }
        });
        m_out.byte(0);
    }

    void record(const ObjectRecord& object)
    {
        m_out.id(object.id);
        record(object.keys, object.given);
    }

private:
    template <typename Value>
    void write(const std::optional<Value>& value)
    {
        write(value.value());
    }

    template <typename Value>
    void write(const std::vector<Value>& values)
    {
        m_out.varint(values.size());
        for (const Value& value : values) write(value);
    }

    void write(const std::string& text) { m_out.id(text); }
    /// A flag's code alone says that it is true.
    static void write(bool /*flag*/) {}
    void write(float number) { m_out.reals({number}); }
    void write(Frames count) { m_out.varint(count); }
    void write(std::uint64_t bits) { m_out.varint(bits); }
    void write(std::int64_t number) { m_out.varint(static_cast<std::uint64_t>(number)); }
    void write(Radians radians) { write(radians.value); }
    void write(Vec2 point) { m_out.reals({point.x, point.y}); }
    void write(const Box& box) { m_out.box(box); }
    void write(const Segment& line) { m_out.reals({line.from.x, line.from.y, line.to.x, line.to.y}); }
    void write(const TestedPlace& place) { m_out.reals({place.at.x, place.at.y, place.radians.value}); }
    void write(const NamePair& pair) { m_out.pair(pair); }
    void write(const NearestHit& hit) { m_out.id(hit.id); }
    void write(BodyWord word) { m_out.byte(static_cast<unsigned>(word)); }
    void write(RecordedEvents events) { m_out.byte(bitIf(events.begins, 1) | bitIf(events.ends, 2)); }

    void write(NeverList never)
    {
        std::vector<BodyWord> words;
        never.forEach([&](BodyWord a, BodyWord b) { words.insert(words.end(), {a, b}); });
        m_out.varint(words.size() / 2);
        for (const BodyWord word : words) write(word);
    }

    void write(const GameValue& each)
    {
        m_out.text(each.name);
        m_out.varint(each.value.index());
        if (const bool* flag = std::get_if<bool>(&each.value)) return m_out.byte(bitIf(*flag, 1));
        if (const std::string* text = std::get_if<std::string>(&each.value)) return m_out.text(*text);
        const auto bits = std::bit_cast<std::uint64_t>(std::get<double>(each.value));
        m_out.word(static_cast<std::uint32_t>(bits));
        m_out.word(static_cast<std::uint32_t>(bits >> 32U));
    }

    void write(const SentShape& shape)
    {
        using PartKind = ShapePart::Kind;
        m_out.varint(shape.parts().size());
        for (const ShapePart& part : shape.parts()) {
            m_out.byte(part.kind == PartKind::Chain && part.loop ? loopCode : static_cast<unsigned>(part.kind));
            write(part.radius);
            if (part.kind == PartKind::Circle || part.kind == PartKind::Rect) write(part.centre);
            if (part.kind == PartKind::Rect) write(part.size);
            if (part.kind == PartKind::Polygon || part.kind == PartKind::Chain) m_out.varint(part.points.size());
            for (const Vec2 point : part.points) write(point);
        }
    }

    ByteWriter& m_out;
};

template <typename Record>
void writeRecords(ByteWriter& out, Kind kind, const std::vector<Record>& records)
{
    out.list(kind, records, [&](const Record& record) { KeyWriter(out).record(record); });
}

}  // namespace

void writeEngineFields(ByteWriter& out, const EngineRules& rules)
{
    out.part(Kind::Engine, [&] { KeyWriter(out).record(rules); });
}

void writeEngineFields(ByteWriter& out, const EngineRecord& frame)
{
    if (frame.keep) out.part(Kind::Keep, [] {});
    out.list(Kind::Gone, frame.gone, [&](const std::string& id) { out.id(id); });
    if (frame.dt) out.part(Kind::StepLength, [&] { out.reals({*frame.dt}); });
    writeRecords(out, Kind::KeyedObjects, frame.objects);
    // An empty list says that nothing was proposed, which an absent one does not.
    if (frame.candidates) {
        out.part(Kind::CandidatePairs, [&] {
            for (const NamePair& pair : *frame.candidates) out.pair(pair);
        });
    }
    writeRecords(out, Kind::Contacts, frame.contacts);
    writeRecords(out, Kind::Events, frame.events);
    writeRecords(out, Kind::Queries, frame.queries);
    writeRecords(out, Kind::Marks, frame.marks);
}

}  // namespace broadscope::binary
