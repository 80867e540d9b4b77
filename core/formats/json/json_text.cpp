#include "core/formats/json/json_text.h"

#include "core/base/text.h"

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

}  // namespace

Text of(std::string_view text)
{
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) return {'"' + std::string(text) + '"'};
    return {nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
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
