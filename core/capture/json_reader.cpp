#include "core/capture/header_checks.h"
#include "core/capture/json_engine.h"
#include "core/capture/json_form.h"
#include "core/capture/json_values.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/json/json_document.h"

namespace broadscope::jsonl {
namespace {

/// Returns the line with each unquoted NaN or infinity replaced by null. They are not JSON, but buggy games print them.
std::string withNulls(std::string_view line)
{
    std::string result;
    std::string_view key;
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
        if (line[at] == '"') {
            for (end = at + 1; end < line.size() && line[end] != '"';) end += line[end] == '\\' ? 2U : 1U;
            ++end;
        } else {
            end = std::max(at + 1, std::min(line.size(), line.find_first_of("\",:[]{} \t\r", at)));
        }
        const std::string_view word = line.substr(at, end - at);
        // A null would clear an angle, and hide that the game's body has blown up.
        const bool isAnAngle = key == R"("radians")" || key == R"("angle")";
        if (word.starts_with('"') || word == ",") key = word;
        if (isNonNumber(word)) {
            result += isAnAngle ? R"("nan")" : "null";
        } else {
            result += word;
        }
    }
    return result;
}

NodeKey nodeIn(const Field& value)
{
    value.requireItems(2, 2, "[column, row]");
    const auto index = [&](std::size_t at) {
        return static_cast<std::int32_t>(value.item(at).integer(-furthestNodeIndex, furthestNodeIndex));
    };
    return {index(0), index(1)};
}

void expectKeys(const Field& value, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (value.isObject() && !value.has(key)) value.fail(inQuotes(key) + " is missing");
    }
}

class RecordReader {
public:
    explicit RecordReader(SkippedKeys& skipped) : m_skipped(skipped) {}

    TraceHeader header(const Field& line)
    {
        expectKeys(line, {"version"});
        TraceHeader header;
        // The version is checked first, because a newer version may give the other keys new meanings.
        line.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "format" && value.text() != traceFormatName) value.failExpecting(inQuotes(traceFormatName));
            if (key != "version") return;
            if (const auto error = versionError(static_cast<std::uint64_t>(value.integer(0, 1'000'000))))
                value.fail(*error);
            if (value.integer(0, traceFormatVersion) > 1) header.engine.emplace();
        });
        line.forEachMember([&](std::string_view key, const Field& value) { readIntoHeader(key, value, header); });
        if (const std::optional<std::string> error = headerError(header)) line.fail(*error);
        return header;
    }

    TraceFrame frame(const Field& line, int version)
    {
        expectKeys(line, {"frame"});
        if (version > 1) m_frame.engine.emplace();
        line.forEachMember([&](std::string_view key, const Field& value) { readIntoFrame(key, value); });
        return std::move(m_frame);
    }

private:
    void readIntoHeader(std::string_view key, const Field& value, TraceHeader& header)
    {
        GameRules& rules = header.rules;
        if (key == "format" || key == "version") return;
        if (key == "game") return void(rules.name = value.text());
        if (key == "pairsAre") return void(rules.pairsAre = value.choice<PairsAre>());
        if (key == "yUp") return void(rules.yUp = value.flag());
        if (key == "pixelsPerUnit") return void(rules.pixelsPerUnit = narrowed(gameNumberIn(value)));
        if (key == "sharedEdges") return void(rules.sharedEdges = value.flag());
        if (key == "bothDirections") return void(rules.bothDirections = value.flag());
        if (key == "masks") return void(rules.masks = value.choice<MaskRule>());
        if (key == "nodeSize") return void(rules.nodeSize = narrowed(gameNumberIn(value)));
        if (key == "interactions") return void(header.interactions = pairsIn(value));
        if (key == "types") return void(header.types = listIn(value, typeIn));
        if (key == "world") return void(header.world = worldIn(value));
        if (header.engine && readEngineKey(key, value, *header.engine, m_skipped)) return;
        m_skipped.add(key, value,
                      nameList("game", "pairsAre", "yUp", "pixelsPerUnit", "sharedEdges", "bothDirections", "masks",
                               "nodeSize", "interactions", "types", "world"),
                      keyNamesOf<EngineRules>);
    }

    /// Reads a type in the level format. Keys other than these three have no meaning in a trace, and are ignored.
    static TypeDef typeIn(const Field& record)
    {
        expectKeys(record, {"name"});
        TypeDef type;
        record.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "name") type.name = idIn(value);
            if (key == "swept") type.swept = value.flag();
            if (key != "colour") return;
            type.colour = Colour::fromText(value.text());
            if (!type.colour) value.failExpecting("like \"#56b4e9\"");
        });
        return type;
    }

    static Space worldIn(const Field& record)
    {
        Space world;
        record.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "bounds") world.bounds = boxIn(value).first;
            if (key == "edges") world.edges = value.choice<Edges>();
        });
        return world;
    }

    void readIntoFrame(std::string_view key, const Field& value)
    {
        if (key == "frame") return void(m_frame.number = value.integer(0, limits::traceFrameNumber));
        if (m_frame.engine && readEngineKey(key, value, *m_frame.engine, m_skipped)) return;
        if (key == "objects")
            return void(m_frame.objects = listIn(value, [this](const Field& item) { return objectIn(item); }));
        if (key == "pairs") return void(m_frame.pairs = pairsIn(value));
        if (key == "ignored") return void(m_frame.ignored = listIn(value, ignoredIn));
        if (key == "interactions") return void(m_frame.interactions = pairsIn(value));
        if (key == "dirty") return void(m_frame.dirty = listIn(value, nodeIn));
        if (key == "pcls") return void(m_frame.pcls = listIn(value, pclIn));
        if (key == "pools") return void(m_frame.pools = listIn(value, poolEventIn));
        if (key == "notes") return void(m_frame.notes = listIn(value, [](const Field& note) { return note.text(); }));
        if (key != "timings")
            return m_skipped.add(
                key, value,
                nameList("objects", "pairs", "ignored", "interactions", "dirty", "pcls", "pools", "notes", "timings"),
                engineFrameKeys);
        value.forEachMember([this](std::string_view name, const Field& time) {
            m_frame.timings.push_back({std::string(name), narrowed(gameNumberIn(time))});
        });
    }

    TraceObject objectIn(const Field& record)
    {
        TraceObject object;
        std::string type;
        bool boxed = false;
        record.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "id") return void(object.id = idIn(value));
            if (key == "type") return void(type = idIn(value));
            if (key != "box") return readIntoObject(key, value, object);
            const auto [box, round] = boxIn(value);
            object.box = box;
            object.rounded = object.rounded || !round;
            boxed = true;
        });
        if (!boxed && record.has("shape"))
            record.fail(R"("box" is missing; a "shape" needs "version": 2 in the header)");
        if (object.id.empty() || !boxed) record.fail(inQuotes(boxed ? "id" : "box") + " is missing");
        object.rounded = object.rounded && hasRoundNumbers(object.box);
        object.type = static_cast<std::uint32_t>(std::ranges::find(m_frame.types, type) - m_frame.types.begin());
        if (object.type == limits::types) record.fail("has one type more than the limit of " + grouped(limits::types));
        if (object.type == m_frame.types.size()) m_frame.types.push_back(std::move(type));
        return object;
    }

    void readIntoObject(std::string_view key, const Field& value, TraceObject& object)
    {
        if (key == "jumped") return void(object.jumped = value.flag());
        if (key == "rounded") return void(object.rounded = value.flag() || object.rounded);
        if (key == "category" || key == "mask") {
            if (!object.filter) object.filter.emplace();
            return void((key == "mask" ? object.filter->mask : object.filter->category) = bitsIn(value));
        }
        if (key != "from") return m_skipped.add(key, value, nameList("id"), keyNamesOf<GameObject>);
        value.requireItems(2, 2, "[x, y]");
        object.from = Vec2{narrowed(gameNumberIn(value.item(0))), narrowed(gameNumberIn(value.item(1)))};
    }

    static TraceIgnored ignoredIn(const Field& item)
    {
        return {namesIn(item, 3), item.itemCount() == 3 ? item.item(2).text() : std::string()};
    }

    static TracePcl pclIn(const Field& record)
    {
        expectKeys(record, {"node", "members"});
        TracePcl pcl;
        record.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "node") pcl.node = nodeIn(value);
            if (key == "rebuilt") pcl.rebuilt = value.flag();
            if (key == "members") pcl.members = listIn(value, [](const Field& member) { return idIn(member); });
        });
        return pcl;
    }

    static PoolEvent poolEventIn(const Field& record)
    {
        PoolEvent event;
        int events = 0;
        record.forEachMember([&](std::string_view key, const Field& value) {
            if (key == "pool") event.pool = idIn(value);
            if (key == "id") event.id = idIn(value);
            if (key == "why") event.why = static_cast<Retirement>(value.indexAmong(PoolEvent::endings));
            const std::optional<PoolEvent::Kind> kind = fromName<PoolEvent::Kind>(key);
            if (!kind) return;
            ++events;
            event.kind = *kind;
            if (kind != PoolEvent::Kind::Refuse)
                event.number = static_cast<std::uint32_t>(value.integer(0, limits::tracePoolSlots));
        });
        if (event.pool.empty() || events != 1)
            record.fail(R"(a pool event must have "pool", and one of "capacity", "fire", "free" and "refuse")");
        if (event.kind != PoolEvent::Kind::Fire) event.id.clear();
        if (event.kind != PoolEvent::Kind::Free) event.why = {};
        return event;
    }

    SkippedKeys& m_skipped;
    TraceFrame m_frame;
};

}  // namespace

LineReader::LineReader() : m_document(std::make_unique<JsonDocument>()), m_skipped(std::make_unique<SkippedKeys>()) {}
LineReader::~LineReader() = default;

std::optional<TraceRecord> LineReader::read(std::string_view line, int version)
{
    try {
        // The slow parse is needed only to find out what is wrong with a line.
        if (!isCompleteJson(line)) m_document->parse(withNulls(line));
    } catch (const InputError& error) {
        throw InputError({{}, replaced(error.diagnostic().place, "line 1, ", ""), error.diagnostic().cause});
    }
    const Field record = m_document->root();
    if (!record.isObject()) record.failExpecting("a header or a frame, in { }");
    RecordReader reader(*m_skipped);
    if (record.has("format")) return reader.header(record);
    if (record.has("frame") || record.has("objects") || record.has("pairs")) return reader.frame(record, version);
    record.forEachMember(
        [&](std::string_view key, const Field& value) { m_skipped->add(key, value, nameList("format", "frame")); });
    return std::nullopt;
}

std::vector<Diagnostic> LineReader::takeWarnings()
{
    return std::exchange(m_skipped->warnings, {});
}

bool LineReader::isCompleteJson(std::string_view line)
{
    return m_document->tryParse(line) || m_document->tryParse(withNulls(line));
}

}  // namespace broadscope::jsonl
