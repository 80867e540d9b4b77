#include "core/capture/header_checks.h"
#include "core/capture/json_form.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/json/json_document.h"

#include <limits>

namespace broadscope::jsonl {
namespace {

constexpr std::int64_t largestExactDouble = std::int64_t{1} << 53U;

/// Returns true if the word is NaN or infinity, as C, Python, Lua or JavaScript prints it.
bool isNonNumber(std::string_view word)
{
    const std::string bare = lowerCase(word.substr(word.starts_with('-') ? 1 : 0));
    return bare == "nan" || bare == "nan(ind)" || bare == "inf" || bare == "infinity";
}

/// Returns the line with each unquoted NaN or infinity replaced by null. They are not JSON, but buggy games print them.
std::string withNulls(std::string_view line)
{
    std::string result;
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
        if (line[at] == '"') {
            for (end = at + 1; end < line.size() && line[end] != '"';) end += line[end] == '\\' ? 2U : 1U;
            ++end;
        } else {
            end = std::max(at + 1, std::min(line.size(), line.find_first_of("\",:[]{} \t\r", at)));
        }
        const std::string_view word = line.substr(at, end - at);
        result += isNonNumber(word) ? "null" : word;
    }
    return result;
}

/// Reads a number that may be NaN or infinite. Languages that cannot print those as JSON print null, or quote them.
double gameNumberIn(const Field& value)
{
    if (value.isNumber()) return value.anyNumber();
    if (value.isNull() || (value.isText() && isNonNumber(value.textView()))) return std::nan("");
    value.failExpecting("a number");
}

/// Reads a mask of up to 64 bits. A negative number has its high bits set, as it does in the game.
std::uint64_t bitsIn(const Field& value)
{
    if (const std::optional<std::uint64_t> bits = value.exactUnsigned()) return *bits;
    return static_cast<std::uint64_t>(value.integer(-largestExactDouble, largestExactDouble));
}

/// Reads a name or a whole number as text.
std::string idIn(const Field& value)
{
    if (const std::string_view text = value.isText() ? value.textView() : ""; !text.empty()) return std::string(text);
    if (const std::optional<std::int64_t> number = value.exactSigned()) return std::to_string(*number);
    if (const std::optional<std::uint64_t> number = value.exactUnsigned()) return std::to_string(*number);
    if (!value.isNumber() || value.anyNumber() != std::floor(value.anyNumber()))
        value.failExpecting("a name or a whole number");
    return std::to_string(value.integer(-largestExactDouble, largestExactDouble));
}

/// Converts to a float. A value that is too large becomes infinity, which a plain cast does not guarantee.
float narrowed(double value)
{
    return std::abs(value) > std::numeric_limits<float>::max() ? std::numeric_limits<float>::infinity()
                                                               : static_cast<float>(value);
}

/// Reads a box. The second result is true if all four numbers pass `isRoundNumber`.
std::pair<Box, bool> boxIn(const Field& value)
{
    value.requireItems(4, 4, "[x, y, width, height]");
    std::array<float, 4> parts{};
    std::size_t next = 0;
    bool round = true;
    value.forEachItem([&](const Field& item) {
        const double number = gameNumberIn(item);
        round = round && isRoundNumber(number);
        parts.at(next++) = narrowed(number);
    });
    return {{parts[0], parts[1], parts[2], parts[3]}, round};
}

NamePair namesIn(const Field& value, std::size_t maxItems = 2)
{
    value.requireItems(2, maxItems, "a list of two");
    return {idIn(value.item(0)), idIn(value.item(1))};
}

NodeKey nodeIn(const Field& value)
{
    value.requireItems(2, 2, "[column, row]");
    const auto index = [&](std::size_t at) {
        return static_cast<std::int32_t>(value.item(at).integer(-furthestNodeIndex, furthestNodeIndex));
    };
    return {index(0), index(1)};
}

template <typename Read>
auto listIn(const Field& value, Read read)
{
    std::vector<std::invoke_result_t<Read, const Field&>> items;
    // Lua's encoders write an empty list as {}.
    if (value.isObject() && value.members().empty()) return items;
    // The cap stops a long list of invalid items from reserving much memory.
    items.reserve(std::min<std::size_t>(value.itemCount(), 65536));
    value.forEachItem([&](const Field& item) {
        if (items.size() == limits::traceListItems)
            value.fail("is longer than the limit of " + grouped(limits::traceListItems));
        items.push_back(read(item));
    });
    return items;
}

std::vector<NamePair> pairsIn(const Field& value)
{
    return listIn(value, [](const Field& item) { return namesIn(item); });
}

void expectKeys(const Field& value, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (value.isObject() && !value.has(key)) value.fail(inQuotes(key) + " is missing");
    }
}

class RecordReader {
public:
    RecordReader(std::set<std::string, std::less<>>& unknownKeys, std::vector<Diagnostic>& warnings)
        : m_unknownKeys(unknownKeys), m_warnings(warnings)
    {}

    TraceHeader header(const Field& line)
    {
        expectKeys(line, {"version"});
        TraceHeader header;
        // The version is checked first, because a newer version may give the other keys new meanings.
        line.forEachMember([](std::string_view key, const Field& value) {
            if (key == "format" && value.text() != traceFormatName) value.failExpecting(inQuotes(traceFormatName));
            if (key != "version") return;
            if (const auto error = versionError(static_cast<std::uint64_t>(value.integer(0, 1'000'000))))
                value.fail(*error);
        });
        line.forEachMember([&](std::string_view key, const Field& value) { readIntoHeader(key, value, header); });
        if (const std::optional<std::string> error = headerError(header)) line.fail(*error);
        return header;
    }

    TraceFrame frame(const Field& line)
    {
        expectKeys(line, {"frame"});
        line.forEachMember([&](std::string_view key, const Field& value) { readIntoFrame(key, value); });
        return std::move(m_frame);
    }

    template <typename... Known>
    void skip(std::string_view key, const Field& value, Known... known)
    {
        constexpr std::size_t maxWarnings = 20;
        if (m_unknownKeys.size() == maxWarnings || m_unknownKeys.contains(key)) return;
        m_unknownKeys.emplace(key);
        m_warnings.push_back(
            value.diagnostic("is not known here, and is skipped" + suggestion(key, nameList(known...))));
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
        skip(key, value, "game", "pairsAre", "yUp", "pixelsPerUnit", "sharedEdges", "bothDirections", "masks",
             "nodeSize", "interactions", "types", "world");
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
            return skip(key, value, "objects", "pairs", "ignored", "interactions", "dirty", "pcls", "pools", "notes",
                        "timings");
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
        if (key != "from") return skip(key, value, "id", "type", "box", "jumped", "from", "category", "mask");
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

    std::set<std::string, std::less<>>& m_unknownKeys;
    std::vector<Diagnostic>& m_warnings;
    TraceFrame m_frame;
};

}  // namespace

LineReader::LineReader() : m_document(std::make_unique<JsonDocument>()) {}
LineReader::~LineReader() = default;

std::optional<TraceRecord> LineReader::read(std::string_view line, std::vector<Diagnostic>& warnings)
{
    try {
        // The slow parse is needed only to find out what is wrong with a line.
        if (!isCompleteJson(line)) m_document->parse(withNulls(line));
    } catch (const InputError& error) {
        throw InputError({{}, replaced(error.diagnostic().place, "line 1, ", ""), error.diagnostic().cause});
    }
    const Field record = m_document->root();
    if (!record.isObject()) record.failExpecting("a header or a frame, in { }");
    RecordReader reader(m_unknownKeys, warnings);
    if (record.has("format")) return reader.header(record);
    if (record.has("frame") || record.has("objects") || record.has("pairs")) return reader.frame(record);
    record.forEachMember([&](std::string_view key, const Field& value) { reader.skip(key, value, "format", "frame"); });
    return std::nullopt;
}

bool LineReader::isCompleteJson(std::string_view line)
{
    return m_document->tryParse(line) || m_document->tryParse(withNulls(line));
}

}  // namespace broadscope::jsonl
