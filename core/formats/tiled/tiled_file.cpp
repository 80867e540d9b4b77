#include "core/formats/tiled/tiled_file.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

#include <simdjson.h>

namespace broadscope {
namespace {

/// Returns true if the first character is "<", ignoring a byte order mark, white space, and the zero bytes of UTF-16.
bool looksLikeXml(std::string_view bytes)
{
    const std::size_t first = bytes.find_first_not_of(std::string_view(" \t\r\n\0\xef\xbb\xbf\xfe\xff", 10));
    return first != std::string_view::npos && bytes[first] == '<';
}

}  // namespace

TiledFile::TiledFile(std::string_view bytes, std::filesystem::path path) : m_bytes(bytes), m_path(std::move(path))
{
    if (!looksLikeXml(bytes)) {
        m_json.emplace(bytes, m_path.string());
        return;
    }
    // pugixml skips a DOCTYPE, so nothing is fetched and no entity is expanded.
    const pugi::xml_parse_result result = m_xml.load_buffer(bytes.data(), bytes.size());
    if (!result)
        throw InputError(
            {m_path.string(), placeAt(result.offset), "is not well-formed XML: " + lowerCase(result.description())});
}

TiledNode TiledFile::root() const
{
    return m_json ? TiledNode(*this, m_json->root()) : TiledNode(*this, m_xml.document_element());
}

std::string TiledFile::placeAt(std::ptrdiff_t offset) const
{
    const std::string_view before = m_bytes.substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, offset)));
    return "line " + std::to_string(std::ranges::count(before, '\n') + 1);
}

void TiledNode::fail(std::string cause) const
{
    if (m_object) m_object->fail(std::move(cause));
    throw InputError({path().string(), m_file->placeAt(m_element.offset_debug()), std::move(cause)});
}

const std::filesystem::path& TiledNode::path() const
{
    return m_file->path();
}

std::string TiledNode::kind() const
{
    return m_object ? text("type") : m_element.name();
}

bool TiledNode::has(const char* key) const
{
    return m_object ? m_object->find(key).has_value() : !m_element.attribute(key).empty();
}

std::string TiledNode::text(const char* key) const
{
    if (m_object) {
        const std::optional<Field> member = m_object->find(key);
        if (member && (member->isList() || member->isObject())) member->fail("must be text or a number");
        return !member ? std::string() : (member->isText() ? member->text() : member->json());
    }
    std::string value = m_element.attribute(key).value();
    if (!simdjson::validate_utf8(std::string_view(value))) fail(std::string(key) + " is not UTF-8 text");
    return value;
}

double TiledNode::number(const char* key, double absent) const
{
    constexpr double most = 1e12;
    const std::string written = text(key);
    const std::optional<double> value = written.empty() ? absent : numberIn(written);
    if (!value || std::abs(*value) > most)
        fail(fmt::format("{} is {}; it must be a number within 1e12 of zero", key, inQuotes(written)));
    return *value;
}

std::int64_t TiledNode::integer(const char* key, std::int64_t least, std::int64_t most,
                                std::optional<std::int64_t> absent) const
{
    if (!has(key)) {
        if (!absent) fail(std::string(key) + " is missing");
        return *absent;
    }
    const double value = number(key);
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
        fail(fmt::format("{} is {}; it must be a whole number from {} to {}", key, inQuotes(text(key)), least, most));
    return static_cast<std::int64_t>(value);
}

bool TiledNode::flag(const char* key, bool absent) const
{
    const std::string written = text(key);
    return written.empty() ? absent : written != "0" && written != "false";
}

std::optional<TiledNode> TiledNode::child(const char* name) const
{
    if (!m_object)
        return m_element.child(name).empty() ? std::nullopt : std::optional(TiledNode(*m_file, m_element.child(name)));
    const std::optional<Field> member = m_object->find(name);
    return member ? std::optional(nodeOf(*member)) : std::nullopt;
}

std::vector<TiledNode> TiledNode::children(const char* element, const char* list) const
{
    std::vector<TiledNode> found;
    for (const Field& item : m_object ? m_object->itemsOf(list) : std::vector<Field>()) found.push_back(nodeOf(item));
    for (const pugi::xml_node& each : m_element.children()) {
        if (each.type() == pugi::node_element && (element == nullptr || std::string_view(each.name()) == element))
            found.emplace_back(*m_file, each);
    }
    return found;
}

}  // namespace broadscope
