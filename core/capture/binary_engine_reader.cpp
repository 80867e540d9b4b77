#include "core/capture/byte_reader.h"

namespace broadscope::binary {
namespace {

/// Reads a value of any type in the table of keys.
class KeyReader {
public:
    explicit KeyReader(ByteReader& field) : m_in(field) {}

    template <typename Record>
    Record record()
    {
        Record result;
        readKeys(result);
        if (const std::optional<std::string> error = errorIn(result)) refuse(*error);
        return result;
    }

private:
    template <typename Record>
    std::bitset<ObjectRecord::mostKeys> readKeys(Record& record)
    {
        std::bitset<ObjectRecord::mostKeys> given;
        for (unsigned code = m_in.byte(); code != 0; code = m_in.byte()) {
            const std::size_t wanted = std::size_t{code % clearedKey} - 1;
            if (wanted >= keyNamesOf<Record>.size()) refuse(fmt::format("{} is not the code of a key", code));
            given.set(wanted);
            forEachKey<Record>([&](std::size_t place, std::string_view /*name*/, auto member) {
                if (place != wanted) return;
                record.*member = std::remove_reference_t<decltype(record.*member)>{};
                if (code < clearedKey) read(record.*member);
            });
        }
        return given;
    }

    void readKeys(ObjectRecord& object)
    {
        object.id = m_in.id();
        object.given = readKeys(object.keys);
    }

    template <typename Value>
    void read(std::optional<Value>& target)
    {
        read(target.emplace());
    }

    template <typename Value>
    void read(std::vector<Value>& target)
    {
        for (std::uint64_t left = m_in.varintUpTo(limits::traceListItems, "a list's length"); left > 0; --left)
            read(target.emplace_back());
    }

    void read(std::string& target) { target = m_in.idOrNone(); }
    static void read(bool& target) { target = true; }
    void read(float& target) { target = m_in.real(); }
    void read(Frames& target) { target = static_cast<Frames>(m_in.varintUpTo(EngineRules::longestLag, "the lag")); }
    void read(std::uint64_t& target) { target = m_in.varint(); }
    void read(std::int64_t& target) { target = static_cast<std::int64_t>(m_in.varint()); }
    void read(Radians& target) { target.value = m_in.real(); }
    void read(Vec2& target) { target = m_in.point(); }
    void read(Box& target) { target = m_in.box(); }
    void read(Segment& target) { target = {m_in.point(), m_in.point()}; }
    void read(TestedPlace& target) { target = {m_in.point(), {m_in.real()}}; }
    void read(NamePair& target) { target = {m_in.id(), m_in.id()}; }
    void read(NearestHit& target) { target.id = m_in.idOrNone(); }
    void read(BodyWord& target)
    {
        target = static_cast<BodyWord>(m_in.varintUpTo(namesOf(target).size() - 1, "a kind of body"));
    }

    void read(NeverList& target)
    {
        for (std::uint64_t left = m_in.varintUpTo(16, "the length of a never list"); left > 0; --left) {
            std::array<BodyWord, 2> words{};
            for (BodyWord& word : words) read(word);
            target.add(words[0], words[1]);
        }
    }

    void read(RecordedEvents& target)
    {
        const unsigned bits = m_in.byte();
        target = {(bits & 1U) != 0, (bits & 2U) != 0};
    }

    void read(GameValue& target)
    {
        target.name = m_in.text();
        const std::uint64_t kind =
            m_in.varintUpTo(std::variant_size_v<decltype(target.value)> - 1, "the kind of a value");
        if (kind == 1) return void(target.value = m_in.byte() != 0);
        if (kind == 2) return void(target.value = m_in.text());
        const std::uint64_t low = m_in.word();
        target.value = std::bit_cast<double>(low | std::uint64_t{m_in.word()} << 32U);
    }

    float shapeNumber(float least)
    {
        const float number = m_in.real();
        if (!(number >= least && number <= limits::coordinate))
            refuse(fmt::format("a shape has the number {}, where it needs one from {} to 10,000,000", number,
                               least < 0 ? "-10,000,000" : "0"));
        return number;
    }

    Vec2 shapePoint(float least = -limits::coordinate) { return {shapeNumber(least), shapeNumber(least)}; }

    ShapePart part()
    {
        using PartKind = ShapePart::Kind;
        const std::uint64_t code = m_in.varintUpTo(loopCode, "the kind of a shape");
        ShapePart piece{.kind = code == loopCode ? PartKind::Chain : static_cast<PartKind>(code),
                        .loop = code == loopCode};
        piece.radius = shapeNumber(0);
        if (piece.kind == PartKind::Circle || piece.kind == PartKind::Rect) {
            piece.centre = shapePoint();
            if (piece.kind == PartKind::Rect) piece.size = shapePoint(0);
            return piece;
        }
        const bool isCapsule = piece.kind == PartKind::Capsule;
        piece.points.resize(isCapsule ? 2
                                      : m_in.varintUpTo(shapes::Collider::mostPoints, "a shape's number of points"));
        if (piece.points.size() < (piece.kind == PartKind::Polygon ? 3U : 2U))
            refuse(fmt::format("a {} has only {}", nameOf(piece.kind), counted(piece.points.size(), "point")));
        for (Vec2& point : piece.points) point = shapePoint();
        return piece;
    }

    void read(SentShape& target)
    {
        std::vector<ShapePart> parts(m_in.varintUpTo(shapes::Collider::mostParts, "a shape's number of pieces"));
        if (parts.empty()) refuse("a shape has no pieces");
        for (ShapePart& each : parts) each = part();
        target = SentShape(std::move(parts));
    }

    ByteReader& m_in;
};

template <typename Record>
void readRecords(ByteReader& field, std::vector<Record>& records)
{
    field.readAll(records, [&] { return KeyReader(field).record<Record>(); });
}

}  // namespace

void readEngineField(Kind kind, ByteReader& field, EngineRules& rules)
{
    if (kind == Kind::Engine) rules = KeyReader(field).record<EngineRules>();
}

void readEngineField(Kind kind, ByteReader& field, EngineRecord& frame)
{
    switch (kind) {
    case Kind::Keep: frame.keep = true; break;
    case Kind::Gone: field.readAll(frame.gone, [&] { return field.id(); }); break;
    case Kind::StepLength:
        frame.dt = field.real();
        if (!(*frame.dt >= 0 && *frame.dt <= limits::coordinate)) refuse("dt must be from 0 to 10,000,000");
        break;
    case Kind::KeyedObjects: readRecords(field, frame.objects); break;
    case Kind::CandidatePairs:
        if (!frame.candidates) frame.candidates.emplace();
        field.readAll(*frame.candidates, [&] { return NamePair{field.id(), field.id()}; });
        break;
    case Kind::Contacts: readRecords(field, frame.contacts); break;
    case Kind::Events: readRecords(field, frame.events); break;
    case Kind::Queries: readRecords(field, frame.queries); break;
    case Kind::Marks: readRecords(field, frame.marks); break;
    default: break;
    }
}

}  // namespace broadscope::binary
