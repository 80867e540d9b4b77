#include "core/capture/json_engine.h"
#include "core/formats/native/shape_io.h"

#include <fmt/format.h>

namespace broadscope::jsonl {
namespace {

/// Writes a value of any type in the table of keys.
struct ValueWriter {
    template <typename Record>
    static void addKeys(json::Record& out, const Record& record)
    {
        forEachKey<Record>([&](std::size_t /*place*/, std::string_view name, auto member) {
            if (!isDefault(record.*member)) out.add(name, of(record.*member));
        });
    }

    static void addKeys(json::Record& out, const ObjectRecord& object)
    {
        out.add("id", object.id);
        forEachKey<GameObject>([&](std::size_t place, std::string_view name, auto member) {
            if (object.given[place]) out.add(name, of(object.keys.*member));
        });
    }

    template <typename Record>
    static void addRecords(json::Record& line, std::string_view key, const std::vector<Record>& records)
    {
        if (records.empty()) return;
        line.add(key, listText(records, [](const Record& record) {
                     json::Record item;
                     addKeys(item, record);
                     return item.line();
                 }));
    }

    static json::Text null() { return {"null"}; }

    static json::Text numbers(std::initializer_list<float> values) { return listText(std::vector(values), numberText); }

    template <typename Value>
    static json::Text of(const std::optional<Value>& value)
    {
        return value ? of(*value) : null();
    }

    template <typename Value>
    static json::Text of(const std::vector<Value>& values)
    {
        return listText(values, [](const Value& value) { return of(value); });
    }

    template <std::integral Number>
    static json::Text of(Number number)
    {
        return json::of(number);
    }

    /// A lone NaN is quoted, because null would clear its key.
    static json::Text of(float number)
    {
        return std::isfinite(number) ? json::of(number) : json::of(std::string_view("nan"));
    }

    static json::Text of(const std::string& text) { return json::of(text); }
    static json::Text of(Radians radians) { return of(radians.value); }
    static json::Text of(Vec2 point) { return numbers({point.x, point.y}); }
    static json::Text of(const Box& box) { return numbers({box.x, box.y, box.width, box.height}); }
    static json::Text of(const Segment& line) { return numbers({line.from.x, line.from.y, line.to.x, line.to.y}); }
    static json::Text of(const TestedPlace& place) { return numbers({place.at.x, place.at.y, place.radians.value}); }
    static json::Text of(const NamePair& pair) { return json::list({of(pair.first), of(pair.second)}); }
    static json::Text of(const NearestHit& hit) { return hit.id.empty() ? null() : of(hit.id); }
    static json::Text of(BodyWord word) { return json::of(nameOf(word)); }
    static json::Text of(const SentShape& shape) { return shape ? writeShapeParts(shape.parts()) : null(); }

    static json::Text of(NeverList never)
    {
        std::vector<json::Text> pairs;
        never.forEach([&](BodyWord a, BodyWord b) { pairs.push_back(json::list({of(a), of(b)})); });
        return json::list(pairs);
    }

    static json::Text of(RecordedEvents events)
    {
        std::vector<std::string> kinds;
        if (events.begins) kinds.emplace_back("begin");
        if (events.ends) kinds.emplace_back("end");
        return of(kinds);
    }

    static json::Text of(const std::vector<GameValue>& values)
    {
        json::Record record;
        for (const GameValue& each : values)
            record.add(each.name, std::visit([](const auto& value) { return of(value); }, each.value));
        return record.line();
    }

    static json::Text of(double number)
    {
        return std::isfinite(number) ? json::Text{fmt::format("{}", number)} : null();
    }
};

}  // namespace

json::Text numberText(float number)
{
    return std::isfinite(number) ? json::of(number) : json::Text{"null"};
}

void addEngineKeys(json::Record& header, const EngineRules& rules)
{
    ValueWriter::addKeys(header, rules);
}

void addEngineKeys(json::Record& line, const EngineRecord& frame)
{
    if (frame.dt) line.add("dt", *frame.dt);
    line.addUnless(false, "keep", frame.keep);
    if (!frame.gone.empty()) line.add("gone", ValueWriter::of(frame.gone));
    ValueWriter::addRecords(line, "objects", frame.objects);
    if (frame.candidates) line.add("candidates", ValueWriter::of(*frame.candidates));
    ValueWriter::addRecords(line, "contacts", frame.contacts);
    ValueWriter::addRecords(line, "events", frame.events);
    ValueWriter::addRecords(line, "queries", frame.queries);
    ValueWriter::addRecords(line, "draw", frame.marks);
}

}  // namespace broadscope::jsonl
