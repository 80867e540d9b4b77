#include "core/formats/json/json_text.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace broadscope::json {
namespace {

std::string joined(std::string_view opening, const std::vector<Text>& items, std::string_view between,
                   std::string_view closing)
{
    std::string result(opening);
    for (const Text& item : items) {
        if (&item != items.data()) result += between;
        result += item.text;
    }
    return result += closing;
}

/// Escapes the characters that JSON allows but XML and YAML do not, because the exports embed JSON text in both.
std::string withUnprintablesEscaped(std::string text)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = [&](std::size_t offset) -> unsigned { return static_cast<unsigned char>(text[at + offset]); };
        const std::size_t length = byte(0) == 0xc2 ? 2 : (byte(0) == 0xe2 || byte(0) == 0xef ? 3 : 1);
        unsigned point = length == 1 ? byte(0) : byte(1);
        if (length == 3) point = (byte(0) & 0xfU) << 12U | (byte(1) & 0x3fU) << 6U | (byte(2) & 0x3fU);
        const bool isControl = point == 0x7f || (length == 2 && point < 0xa0);
        if (isControl || point == 0x2028 || point == 0x2029 || point >= 0xfffe)
            text.replace(at, length, fmt::format("\\u{:04x}", point));
    }
    return text;
}

}  // namespace

Text of(std::string_view text)
{
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) return {'"' + std::string(text) + '"'};
    return {
        withUnprintablesEscaped(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))};
}

Text of(float number)
{
    return {toText(number)};
}

Text of(Vec2 point)
{
    return list({of(point.x), of(point.y)});
}

Text of(const Box& box)
{
    return list({of(box.x), of(box.y), of(box.width), of(box.height)});
}

Text list(const std::vector<Text>& items)
{
    return {joined("[", items, ", ", "]")};
}

Text tallList(const std::vector<Text>& items)
{
    return {items.empty() ? "[]" : joined("[\n    ", items, ",\n    ", "\n  ]")};
}

Text Record::line() const
{
    return {joined("{", m_members, ", ", "}")};
}

std::string Record::file() const
{
    return joined("{\n  ", m_members, ",\n  ", "\n}\n");
}

}  // namespace broadscope::json
