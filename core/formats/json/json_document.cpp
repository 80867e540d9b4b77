#include "core/formats/json/json_document.h"

#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/json/json_check.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <bit>
#include <optional>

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

}  // namespace

JsonDocument::JsonDocument(std::string_view bytes, std::string file) : m_file(std::move(file))
{
    parse(bytes);
}

void JsonDocument::parse(std::string_view bytes)
{
    checkJson(bytes, m_file);
    constexpr std::string_view utf8Mark = "\xef\xbb\xbf";
    if (bytes.starts_with(utf8Mark)) bytes.remove_prefix(utf8Mark.size());
    // simdjson refuses an integer of more than 64 bits, which is valid JSON. nlohmann rewrites one as a float.
    if (!tryParse(bytes) && !tryParse(nlohmann::json::parse(bytes).dump()))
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
