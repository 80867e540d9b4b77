#include "core/formats/json/json_document.h"

#include "core/base/limits.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/json/json_check.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <vector>

namespace broadscope {
namespace {

/// Returns true if two handles refer to the same place in a document. simdjson has no comparison for them.
bool isSameElement(simdjson::dom::element a, simdjson::dom::element b)
{
    using Handle = std::array<std::byte, sizeof(simdjson::dom::element)>;
    return std::bit_cast<Handle>(a) == std::bit_cast<Handle>(b);
}

std::optional<std::string> pathBetween(simdjson::dom::element from, simdjson::dom::element to)
{
    if (isSameElement(from, to)) return std::string();
    if (from.is_object()) {
        for (const auto [key, member] : simdjson::dom::object(from)) {
            if (const auto rest = pathBetween(member, to)) return fmt::format(".{}{}", key, *rest);
        }
    } else if (from.is_array()) {
        std::size_t index = 0;
        for (const simdjson::dom::element item : simdjson::dom::array(from)) {
            if (const auto rest = pathBetween(item, to)) return fmt::format("[{}]{}", index, *rest);
            ++index;
        }
    }
    return std::nullopt;
}

/// Returns false if a key is given twice, or the nesting is too deep. `keys` is room to work in.
bool isWellFormed(simdjson::dom::element value, std::size_t depth, std::vector<std::string_view>& keys)
{
    if (!value.is_object() && !value.is_array()) return true;
    if (depth >= limits::nesting) return false;
    if (value.is_array()) {
        for (const simdjson::dom::element item : simdjson::dom::array(value)) {
            if (!isWellFormed(item, depth + 1, keys)) return false;
        }
        return true;
    }
    keys.clear();
    for (const auto member : simdjson::dom::object(value)) keys.push_back(member.key);
    std::ranges::sort(keys, {}, [](std::string_view key) { return std::pair(key.size(), key); });
    if (std::ranges::adjacent_find(keys) != keys.end()) return false;
    for (const auto member : simdjson::dom::object(value)) {
        if (!isWellFormed(member.value, depth + 1, keys)) return false;
    }
    return true;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view bytes, std::string file) : m_file(std::move(file))
{
    parse(bytes);
}

void JsonDocument::parse(std::string_view bytes)
{
    constexpr std::string_view utf8Mark = "\xef\xbb\xbf";
    const std::string_view text = bytes.substr(bytes.starts_with(utf8Mark) ? utf8Mark.size() : 0);
    std::vector<std::string_view> keys;
    if (tryParse(text) && isWellFormed(m_root, 0, keys)) return;
    // This is far slower, but it explains what is wrong.
    checkJson(bytes, m_file);
    // simdjson refuses an integer of more than 64 bits, which is valid JSON. nlohmann rewrites one as a float.
    if (!tryParse(nlohmann::json::parse(text).dump()))
        throw InputError({m_file, {}, "is too large to parse in the memory available"});
}

bool JsonDocument::tryParse(std::string_view bytes)
{
    return m_parser.parse(bytes.data(), bytes.size()).get(m_root) == simdjson::SUCCESS;
}

Field JsonDocument::root() const
{
    return {*this, m_root};
}

std::string JsonDocument::placeOf(simdjson::dom::element value) const
{
    const std::string path = pathBetween(m_root, value).value_or("");
    return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace broadscope
