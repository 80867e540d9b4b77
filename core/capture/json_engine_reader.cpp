#include "core/capture/json_engine.h"
#include "core/capture/json_values.h"
#include "core/formats/native/shape_io.h"

namespace broadscope::jsonl {
namespace {

/// Reads a value of any type in the table of keys.
class ValueReader {
public:
    explicit ValueReader(SkippedKeys& skipped) : m_skipped(skipped) {}

    /// Reads one member of a record. Returns its place in the table, or nothing if it is not there.
    template <typename Record>
    std::optional<std::size_t> readKey(std::string_view key, const Field& value, Record& record)
    {
        const std::size_t wanted = placeOfKey<Record>(key);
        if (wanted == keyNamesOf<Record>.size()) return std::nullopt;
        forEachKey<Record>([&](std::size_t place, std::string_view /*name*/, auto member) {
            if (place == wanted) readOrClear(value, record.*member);
        });
        return wanted;
    }

    template <typename Record>
    std::vector<Record> records(const Field& list)
    {
        return listIn(list, [this](const Field& item) {
            Record record;
            readRecord(item, record);
            if (const std::optional<std::string> error = errorIn(record)) item.fail(*error);
            return record;
        });
    }

private:
    template <typename Record>
    void readRecord(const Field& item, Record& record)
    {
        item.forEachMemberWithNulls([&](std::string_view key, const Field& value) {
            if (!readKey(key, value, record)) m_skipped.add(key, value, keyNamesOf<Record>);
        });
    }

    void readRecord(const Field& item, ObjectRecord& object)
    {
        item.forEachMemberWithNulls([&](std::string_view key, const Field& value) {
            if (key == "id") return void(object.id = idIn(value));
            if (const std::optional<std::size_t> place = readKey(key, value, object.keys))
                return void(object.given.set(*place));
            m_skipped.add(key, value, keyNamesOf<GameObject>);
        });
    }

    /// A mark may also be written as a shape's piece is, with its other keys beside those of the piece.
    void readRecord(const Field& item, MarkRecord& mark)
    {
        const bool isAPiece =
            std::ranges::any_of(namesOf(ShapePart::Kind{}), [&](std::string_view kind) { return item.has(kind); });
        if (!isAPiece) return readRecord<MarkRecord>(item, mark);
        std::vector<Diagnostic> unused;
        UnknownKeys otherKeys(unused);
        mark.shape = shapeIn(item, otherKeys);
        item.forEachMember([&](std::string_view key, const Field& value) { readKey(key, value, mark); });
    }

    static SentShape shapeIn(const Field& value, UnknownKeys& unknown)
    {
        std::vector<ShapePart> parts = readShapeParts(value, unknown, Crossing::Allowed);
        for (ShapePart& part : parts) part.extras = {};
        return SentShape(std::move(parts));
    }

    template <typename Value>
    void readOrClear(const Field& value, Value& target)
    {
        target = Value{};
        if (!value.isNull()) read(value, target);
    }

    static void readOrClear(const Field& value, std::optional<NearestHit>& target)
    {
        target = NearestHit{value.isNull() ? std::string() : idIn(value)};
    }

    template <typename Value>
    void read(const Field& value, std::optional<Value>& target)
    {
        read(value, target.emplace());
    }

    template <typename Value>
    void read(const Field& value, std::vector<Value>& target)
    {
        target = listIn(value, [this](const Field& item) {
            Value each;
            this->read(item, each);
            return each;
        });
    }

    /// Reads a reason. A game that has none to give may write a flag.
    static void read(const Field& value, std::optional<std::string>& target)
    {
        if (!value.isFlag() || value.flag()) target = value.isFlag() ? std::string() : value.text();
    }

    static void read(const Field& value, std::string& target) { target = value.isText() ? value.text() : idIn(value); }
    static void read(const Field& value, bool& target) { target = value.flag(); }
    static void read(const Field& value, float& target) { target = narrowed(gameNumberIn(value)); }
    static void read(const Field& value, Frames& target)
    {
        target = static_cast<Frames>(value.integer(0, EngineRules::longestLag));
    }
    static void read(const Field& value, std::uint64_t& target) { target = bitsIn(value); }
    static void read(const Field& value, std::int64_t& target) { target = static_cast<std::int64_t>(bitsIn(value)); }
    static void read(const Field& value, Box& target) { target = boxIn(value).first; }
    static void read(const Field& value, NamePair& target) { target = namesIn(value); }
    static void read(const Field& value, BodyWord& target) { target = value.choice<BodyWord>(); }
    void read(const Field& value, SentShape& target) { target = shapeIn(value, m_skipped.inShapes); }

    /// Whole turns are taken off first. After a few thousand of them, a float has too few digits left for the rest.
    static void read(const Field& value, Radians& target)
    {
        const double radians = gameNumberIn(value);
        target.value = narrowed(std::abs(radians) > 8 ? std::remainder(radians, 2 * std::numbers::pi) : radians);
    }

    static Vec2 pointAt(const Field& list, std::size_t first)
    {
        return {narrowed(gameNumberIn(list.item(first))), narrowed(gameNumberIn(list.item(first + 1)))};
    }

    static void read(const Field& value, Vec2& target)
    {
        value.requireItems(2, 2, "[x, y]");
        target = pointAt(value, 0);
    }

    static void read(const Field& value, Segment& target)
    {
        value.requireItems(4, 4, "[x0, y0, x1, y1]");
        target = {pointAt(value, 0), pointAt(value, 2)};
    }

    static void read(const Field& value, TestedPlace& target)
    {
        value.requireItems(2, 3, "[x, y] or [x, y, radians]");
        target.at = pointAt(value, 0);
        if (value.itemCount() == 3) read(value.item(2), target.radians);
    }

    static void read(const Field& value, NeverList& target)
    {
        const auto wordsIn = [](const Field& item) {
            item.requireItems(2, 2, R"(two words, such as ["static", "static"])");
            return std::pair(item.item(0).choice<BodyWord>(), item.item(1).choice<BodyWord>());
        };
        for (const auto& [a, b] : listIn(value, wordsIn)) target.add(a, b);
    }

    static void read(const Field& value, RecordedEvents& target)
    {
        for (const std::size_t kind :
             listIn(value, [](const Field& item) { return item.indexAmong(keyNamesOf<EventRecord>); }))
            (kind == 0 ? target.begins : target.ends) = true;
    }

    static void read(const Field& value, std::vector<GameValue>& target)
    {
        // Lua's and PHP's encoders write an empty table as [].
        if (value.isList() && value.itemCount() == 0) return;
        value.forEachMember([&](std::string_view name, const Field& each) {
            GameValue& added = target.emplace_back(GameValue{std::string(name)});
            if (each.isNumber()) return void(added.value = each.anyNumber());
            if (each.isFlag()) return void(added.value = each.flag());
            added.value = each.isText() ? each.text() : each.json();
        });
    }

    SkippedKeys& m_skipped;
};

}  // namespace

void SkippedKeys::add(std::string_view key, const Field& value, std::span<const std::string_view> known,
                      std::span<const std::string_view> newer)
{
    constexpr std::size_t maxWarnings = 20;
    if (m_seen.size() == maxWarnings || m_seen.contains(key)) return;
    m_seen.emplace(key);
    std::vector<std::string_view> all(known.begin(), known.end());
    all.insert(all.end(), newer.begin(), newer.end());
    warnings.push_back(value.diagnostic(std::ranges::count(newer, key) > 0
                                            ? R"(is skipped, because it needs "version": 2 in the header)"
                                            : "is not known here, and is skipped" + suggestion(key, all)));
}

bool readEngineKey(std::string_view key, const Field& value, EngineRules& rules, SkippedKeys& skipped)
{
    return ValueReader(skipped).readKey(key, value, rules).has_value();
}

bool readEngineKey(std::string_view key, const Field& value, EngineRecord& frame, SkippedKeys& skipped)
{
    ValueReader reader(skipped);
    if (key == "objects") {
        frame.objects = reader.records<ObjectRecord>(value);
    } else if (key == "keep") {
        frame.keep = value.flag();
    } else if (key == "gone") {
        frame.gone = listIn(value, idIn);
    } else if (key == "dt") {
        frame.dt = value.numberFrom(0);
    } else if (key == "candidates") {
        frame.candidates = pairsIn(value);
    } else if (key == "contacts") {
        frame.contacts = reader.records<ContactRecord>(value);
    } else if (key == "events") {
        frame.events = reader.records<EventRecord>(value);
    } else if (key == "queries") {
        frame.queries = reader.records<QueryRecord>(value);
    } else if (key == "draw") {
        frame.marks = reader.records<MarkRecord>(value);
    } else {
        return false;
    }
    return true;
}

}  // namespace broadscope::jsonl
