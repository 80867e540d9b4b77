#include "core/formats/json/json_document.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"

#include <nlohmann/json.hpp>

namespace broadscope {
namespace {

using Json = nlohmann::json;

bool findPlace(const Json& here, const Json& wanted, std::string& place)
{
    if (&here == &wanted) return true;
    if (!here.is_structured()) return false;
    std::size_t index = 0;
    for (auto child = here.begin(); child != here.end(); ++child, ++index) {
        if (!findPlace(*child, wanted, place)) continue;
        place.insert(0, here.is_array() ? '[' + std::to_string(index) + ']' : '.' + child.key());
        return true;
    }
    return false;
}

std::string placeWithin(const Json& root, const Json& value)
{
    std::string place;
    findPlace(root, value, place);
    return place.starts_with('.') ? place.substr(1) : place;
}

std::string lineAndColumn(std::string_view bytes, std::size_t bytesRead)
{
    const std::string_view before = bytes.substr(0, bytesRead > 0 ? bytesRead - 1 : 0);
    const std::size_t lineStart = before.rfind('\n') + 1;
    return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
           std::to_string(before.size() - lineStart + 1);
}

/// The parser's own words, without its error code, its idea of the place, or the raw bytes that it last read.
std::string causeIn(std::string_view message)
{
    if (const auto dash = message.find(" - "); dash != std::string_view::npos) {
        message.remove_prefix(dash + 3);
    } else if (const auto code = message.find("] "); code != std::string_view::npos) {
        message.remove_prefix(code + 2);
    }
    constexpr std::size_t longest = 120;
    return std::string(message.substr(0, std::min(longest, message.find("; last read"))));
}

/// Where the comma is, if the parser has stopped at a bracket that closes a list or an object just after one.
std::optional<std::size_t> trailingComma(std::string_view bytes, std::size_t bytesRead)
{
    if (bytesRead < 2 || bytesRead > bytes.size() || (bytes[bytesRead - 1] != ']' && bytes[bytesRead - 1] != '}'))
        return std::nullopt;
    const std::size_t before = bytes.find_last_not_of(" \t\r\n", bytesRead - 2);
    return before != std::string_view::npos && bytes[before] == ',' ? std::optional(before) : std::nullopt;
}

/// The habits of other languages are named, since the parser would only call them invalid literals.
std::string causeAt(std::string_view rest, std::string_view message)
{
    if (message.find("invalid literal") != std::string_view::npos) {
        if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) return "it cannot have comments";
        if (rest.starts_with('\'') || rest.starts_with("“")) return "text needs straight double quotes";
    }
    return causeIn(message);
}

class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(Json& root, std::string_view bytes, const std::string& file)
        : m_root(root), m_bytes(bytes), m_file(file)
    {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        const auto [member, isNew] = m_open.back()->get_ref<Json::object_t&>().try_emplace(name);
        if (!isNew)
            throw InputError(
                {m_file, placeWithin(m_root, *m_open.back()), "the key " + inQuotes(name) + " is given twice"});
        m_member = &member->second;
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/, const Json::exception& error) override
    {
        if (const auto comma = trailingComma(m_bytes, bytesRead))
            throw InputError(
                {m_file, lineAndColumn(m_bytes, *comma + 1), "not valid JSON: a comma with nothing after it"});
        const std::string_view rest = m_bytes.substr(std::min(bytesRead - 1, m_bytes.size()));
        throw InputError({m_file, lineAndColumn(m_bytes, bytesRead), "not valid JSON: " + causeAt(rest, error.what())});
    }

private:
    Json& place(Json value)
    {
        if (m_open.empty()) return m_root = std::move(value);
        if (m_open.back()->is_object()) return *m_member = std::move(value);
        m_open.back()->push_back(std::move(value));
        return m_open.back()->back();
    }

    bool add(Json value)
    {
        place(std::move(value));
        return true;
    }

    bool open(Json container)
    {
        if (m_open.size() >= limits::nesting) {
            constexpr std::size_t levelsShown = 3;
            throw InputError({m_file, placeWithin(m_root, *m_open[levelsShown]),
                              "nesting is deeper than the limit of " + std::to_string(limits::nesting)});
        }
        m_open.push_back(&place(std::move(container)));
        return true;
    }

    bool close()
    {
        m_open.pop_back();
        return true;
    }

    Json& m_root;
    std::string_view m_bytes;
    const std::string& m_file;
    std::vector<Json*> m_open;
    Json* m_member = nullptr;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view bytes, std::string file)
    : m_file(std::move(file)), m_root(std::make_unique<Json>())
{
    if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw InputError({m_file, {}, "the file is empty"});
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        throw InputError({m_file, {}, "the file is saved as UTF-16; save it as UTF-8"});
    }
    // The parser would take this for the end of the file, and drop the rest in silence.
    if (const auto zero = bytes.find('\0'); zero != std::string_view::npos) {
        throw InputError(
            {m_file, lineAndColumn(bytes, zero + 1), "not valid JSON: a zero byte, as in a binary or UTF-16 file"});
    }
    TreeBuilder builder(*m_root, bytes, m_file);
    Json::sax_parse(bytes, &builder);
}

JsonDocument::~JsonDocument() = default;

Field JsonDocument::root() const
{
    return {*this, *m_root};
}

std::string JsonDocument::placeOf(const Json& value) const
{
    return placeWithin(*m_root, value);
}

}  // namespace broadscope
