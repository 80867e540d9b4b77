#include "core/capture/header_checks.h"
#include "core/capture/json_form.h"
#include "core/capture/json_value.h"
#include "core/formats/json/json_document.h"

#include <limits>

namespace broadscope::jsonl {
namespace {

/// The line with null for each bare NaN or infinity. They are not JSON, but they are what a game's bug prints.
std::string withNulls(std::string_view line)
{
    std::string mended;
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
        if (line[at] == '"') {
            for (end = at + 1; end < line.size() && line[end] != '"';) end += line[end] == '\\' ? 2U : 1U;
            ++end;
        } else {
            end = std::max(at + 1, std::min(line.size(), line.find_first_of("\",:[]{} \t\r", at)));
        }
        const std::string_view word = line.substr(at, end - at);
        mended += Value::isNonNumber(word) ? "null" : word;
    }
    return mended;
}

/// simdjson says only that a line is wrong. The parser of levels says where.
[[noreturn]] void failOnSyntax(std::string_view line, simdjson::error_code code)
{
    try {
        const JsonDocument document(line, {});
    } catch (const InputError& error) {
        throw InputError({{}, replaced(error.diagnostic().place, "line 1, ", ""), error.diagnostic().cause});
    }
    throw InputError({.cause = std::string("not valid JSON: ") + simdjson::error_message(code)});
}

/// A double too large for a float becomes infinity, which a plain cast does not promise.
float narrowed(double value)
{
    return std::abs(value) > std::numeric_limits<float>::max() ? std::numeric_limits<float>::infinity()
                                                               : static_cast<float>(value);
}

/// Says too whether all four were round numbers.
std::pair<Box, bool> boxIn(const Value& value)
{
    value.expectItems(4, 4, "[x, y, width, height]");
    std::array<float, 4> parts{};
    std::size_t next = 0;
    bool round = true;
    value.forEachItem([&](const Value& item) {
        const double number = item.number();
        round = round && isRoundNumber(number);
        parts.at(next++) = narrowed(number);
    });
    return {{parts[0], parts[1], parts[2], parts[3]}, round};
}

NamePair namesIn(const Value& value, std::size_t mostItems = 2)
{
    value.expectItems(2, mostItems, "a list of two");
    return {value[0].id(), value[1].id()};
}

NodeKey nodeIn(const Value& value)
{
    value.expectItems(2, 2, "[column, row]");
    const auto index = [&](std::size_t at) {
        return static_cast<std::int32_t>(value[at].whole(-furthestNodeIndex, furthestNodeIndex));
    };
    return {index(0), index(1)};
}

template <typename Read>
auto listIn(const Value& value, Read read)
{
    std::vector<std::invoke_result_t<Read, const Value&>> items;
    value.forEachItem([&](const Value& item) {
        if (items.size() == limits::traceListItems)
            value.fail("is longer than the limit of " + grouped(limits::traceListItems));
        items.push_back(read(item));
    });
    return items;
}

std::vector<NamePair> pairsIn(const Value& value)
{
    return listIn(value, [](const Value& item) { return namesIn(item); });
}

void expectKeys(const Value& value, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (value.isObject() && !value.has(key)) value.fail(inQuotes(key) + " is missing");
    }
}

class RecordReader {
public:
    RecordReader(std::set<std::string, std::less<>>& unknownKeys, std::vector<Diagnostic>& remarks)
        : m_unknownKeys(unknownKeys), m_remarks(remarks)
    {}

    TraceHeader header(const Value& line)
    {
        expectKeys(line, {"version"});
        TraceHeader header;
        // First, since a newer version's keys may mean anything.
        line.forEachMember([](std::string_view key, const Value& value) {
            if (key == "format" && value.text() != traceFormatName) value.failToBe(inQuotes(traceFormatName));
            if (key != "version") return;
            if (const auto objection = objectionToVersion(static_cast<std::uint64_t>(value.whole(0, 1'000'000))))
                value.fail(*objection);
        });
        line.forEachMember([&](std::string_view key, const Value& value) { readIntoHeader(key, value, header); });
        if (const std::optional<std::string> objection = objectionTo(header)) line.fail(*objection);
        return header;
    }

    TraceFrame frame(const Value& line)
    {
        expectKeys(line, {"frame"});
        line.forEachMember([&](std::string_view key, const Value& value) { readIntoFrame(key, value); });
        return std::move(m_frame);
    }

    template <typename... Known>
    void skip(std::string_view key, const Value& value, Known... known)
    {
        constexpr std::size_t mostRemarks = 20;
        if (m_unknownKeys.size() == mostRemarks || m_unknownKeys.contains(key)) return;
        m_unknownKeys.emplace(key);
        m_remarks.push_back(
            {{}, value.place(), "is not known here, and is skipped" + suggestion(key, nameList(known...))});
    }

private:
    void readIntoHeader(std::string_view key, const Value& value, TraceHeader& header)
    {
        GameRules& rules = header.rules;
        if (key == "format" || key == "version") return;
        if (key == "game") return void(rules.name = value.text());
        if (key == "pairsAre") return void(rules.pairsAre = value.choice<PairsAre>());
        if (key == "yUp") return void(rules.yUp = value.flag());
        if (key == "pixelsPerUnit") return void(rules.pixelsPerUnit = narrowed(value.number()));
        if (key == "sharedEdges") return void(rules.sharedEdges = value.flag());
        if (key == "bothDirections") return void(rules.bothDirections = value.flag());
        if (key == "masks") return void(rules.masks = value.choice<MaskRule>());
        if (key == "nodeSize") return void(rules.nodeSize = narrowed(value.number()));
        if (key == "interactions") return void(header.interactions = pairsIn(value));
        if (key == "types") return void(header.types = listIn(value, typeIn));
        if (key == "world") return void(header.world = worldIn(value));
        skip(key, value, "game", "pairsAre", "yUp", "pixelsPerUnit", "sharedEdges", "bothDirections", "masks",
             "nodeSize", "interactions", "types", "world");
    }

    /// As in a level, whose other keys mean nothing here.
    static TypeDef typeIn(const Value& record)
    {
        expectKeys(record, {"name"});
        TypeDef type;
        record.forEachMember([&](std::string_view key, const Value& value) {
            if (key == "name") type.name = value.id();
            if (key == "swept") type.swept = value.flag();
            if (key != "colour") return;
            type.colour = Colour::fromText(value.text());
            if (!type.colour) value.failToBe("like \"#56b4e9\"");
        });
        return type;
    }

    static Space worldIn(const Value& record)
    {
        Space world;
        record.forEachMember([&](std::string_view key, const Value& value) {
            if (key == "bounds") world.bounds = boxIn(value).first;
            if (key == "edges") world.edges = value.choice<Edges>();
        });
        return world;
    }

    void readIntoFrame(std::string_view key, const Value& value)
    {
        if (key == "frame") return void(m_frame.number = value.whole(0, limits::traceFrameNumber));
        if (key == "objects")
            return void(m_frame.objects = listIn(value, [this](const Value& item) { return objectIn(item); }));
        if (key == "pairs") return void(m_frame.pairs = pairsIn(value));
        if (key == "ignored") return void(m_frame.ignored = listIn(value, ignoredIn));
        if (key == "interactions") return void(m_frame.interactions = pairsIn(value));
        if (key == "dirty") return void(m_frame.dirty = listIn(value, nodeIn));
        if (key == "pcls") return void(m_frame.pcls = listIn(value, pclIn));
        if (key == "pools") return void(m_frame.pools = listIn(value, poolEventIn));
        if (key == "notes")
            return void(m_frame.notes = listIn(value, [](const Value& note) { return std::string(note.text()); }));
        if (key != "timings")
            return skip(key, value, "objects", "pairs", "ignored", "interactions", "dirty", "pcls", "pools", "notes",
                        "timings");
        value.forEachMember([this](std::string_view name, const Value& time) {
            m_frame.timings.push_back({std::string(name), narrowed(time.number())});
        });
    }

    TraceObject objectIn(const Value& record)
    {
        TraceObject object;
        std::string type;
        bool boxed = false;
        record.forEachMember([&](std::string_view key, const Value& value) {
            if (key == "id") return void(object.id = value.id());
            if (key == "type") return void(type = value.id());
            if (key != "box") return readIntoObject(key, value, object);
            const auto [box, round] = boxIn(value);
            object.box = box;
            object.rounded = object.rounded || !round;
            boxed = true;
        });
        if (object.id.empty() || !boxed) record.fail(inQuotes(boxed ? "id" : "box") + " is missing");
        object.rounded = object.rounded && hasRoundNumbers(object.box);
        object.type = static_cast<std::uint32_t>(std::ranges::find(m_frame.types, type) - m_frame.types.begin());
        if (object.type == limits::types) record.fail("has one type more than the limit of " + grouped(limits::types));
        if (object.type == m_frame.types.size()) m_frame.types.push_back(std::move(type));
        return object;
    }

    void readIntoObject(std::string_view key, const Value& value, TraceObject& object)
    {
        if (key == "jumped") return void(object.jumped = value.flag());
        if (key == "rounded") return void(object.rounded = value.flag() || object.rounded);
        if (key == "category" || key == "mask") {
            if (!object.filter) object.filter.emplace();
            return void((key == "mask" ? object.filter->mask : object.filter->category) = value.bits());
        }
        if (key != "from") return skip(key, value, "id", "type", "box", "jumped", "from", "category", "mask");
        value.expectItems(2, 2, "[x, y]");
        object.from = Vec2{narrowed(value[0].number()), narrowed(value[1].number())};
    }

    static TraceIgnored ignoredIn(const Value& item)
    {
        return {namesIn(item, 3), item.size() == 3 ? std::string(item[2].text()) : std::string()};
    }

    static TracePcl pclIn(const Value& record)
    {
        expectKeys(record, {"node", "members"});
        TracePcl pcl;
        record.forEachMember([&](std::string_view key, const Value& value) {
            if (key == "node") pcl.node = nodeIn(value);
            if (key == "rebuilt") pcl.rebuilt = value.flag();
            if (key == "members") pcl.members = listIn(value, [](const Value& member) { return member.id(); });
        });
        return pcl;
    }

    static PoolEvent poolEventIn(const Value& record)
    {
        PoolEvent event;
        int events = 0;
        record.forEachMember([&](std::string_view key, const Value& value) {
            if (key == "pool") event.pool = value.id();
            if (key == "id") event.id = value.id();
            if (key == "why") event.why = static_cast<Retirement>(value.indexAmong(PoolEvent::endings));
            const std::optional<PoolEvent::Kind> kind = fromName<PoolEvent::Kind>(key);
            if (!kind) return;
            ++events;
            event.kind = *kind;
            if (kind != PoolEvent::Kind::Refuse)
                event.number = static_cast<std::uint32_t>(value.whole(0, limits::tracePoolSlots));
        });
        if (event.pool.empty() || events != 1)
            record.fail(R"(a pool event has "pool", and one of "capacity", "fire", "free" and "refuse")");
        if (event.kind != PoolEvent::Kind::Fire) event.id.clear();
        if (event.kind != PoolEvent::Kind::Free) event.why = {};
        return event;
    }

    std::set<std::string, std::less<>>& m_unknownKeys;
    std::vector<Diagnostic>& m_remarks;
    TraceFrame m_frame;
};

}  // namespace

struct LineReader::Parser {
    simdjson::dom::parser dom;

    simdjson::error_code parse(std::string_view line, simdjson::dom::element& root)
    {
        if (dom.parse(line.data(), line.size()).get(root) == simdjson::SUCCESS) return simdjson::SUCCESS;
        const std::string mended = withNulls(line);
        return dom.parse(mended.data(), mended.size()).get(root);
    }
};

LineReader::LineReader() : m_parser(std::make_unique<Parser>()) {}

LineReader::~LineReader() = default;

std::optional<TraceRecord> LineReader::read(std::string_view line, std::vector<Diagnostic>& remarks)
{
    simdjson::dom::element root;
    if (const simdjson::error_code code = m_parser->parse(line, root); code != simdjson::SUCCESS)
        failOnSyntax(withNulls(line), code);
    const Value record(root);
    if (!record.isObject()) record.failToBe("a header or a frame, in { }");
    RecordReader reader(m_unknownKeys, remarks);
    if (record.has("format")) return reader.header(record);
    if (record.has("frame") || record.has("objects") || record.has("pairs")) return reader.frame(record);
    record.forEachMember([&](std::string_view key, const Value& value) { reader.skip(key, value, "format", "frame"); });
    return std::nullopt;
}

bool LineReader::isWhole(std::string_view line)
{
    simdjson::dom::element root;
    return m_parser->parse(line, root) == simdjson::SUCCESS;
}

}  // namespace broadscope::jsonl
