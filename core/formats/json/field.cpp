#include "core/formats/json/field.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace broadscope {

Diagnostic Field::diagnostic(std::string cause) const
{
    return {m_document->file(), m_document->placeOf(m_value), std::move(cause)};
}

void Field::fail(std::string cause) const
{
    throw InputError(diagnostic(std::move(cause)));
}

void Field::failExpecting(std::string_view wanted) const
{
    fail(fmt::format("is {}; it must be {}", description(), wanted));
}

Field Field::operator[](std::string_view key) const
{
    if (const auto member = find(key)) return *member;
    for (const auto& member : members()) {
        const bool misspelt = member.first != key && !suggestion(member.first, {&key, 1}).empty() && key.size() > 2;
        if (misspelt) fail(fmt::format("{} is missing; is {} meant to be it?", inQuotes(key), inQuotes(member.first)));
    }
    fail(inQuotes(key) + " is missing");
}

std::optional<Field> Field::find(std::string_view key) const
{
    simdjson::dom::element member;
    if (object()[key].get(member) != simdjson::SUCCESS || member.is_null()) return std::nullopt;
    return Field(*m_document, member);
}

std::vector<std::pair<std::string_view, Field>> Field::members() const
{
    std::vector<std::pair<std::string_view, Field>> result;
    result.reserve(object().size());
    for (const auto [key, value] : object()) result.emplace_back(key, Field(*m_document, value));
    std::ranges::sort(result, {}, &std::pair<std::string_view, Field>::first);
    return result;
}

std::vector<Field> Field::items() const
{
    std::vector<Field> result;
    result.reserve(list().size());
    forEachItem([&](const Field& each) { result.push_back(each); });
    return result;
}

std::vector<Field> Field::items(std::size_t count, std::string_view shape) const
{
    requireItems(count, count, shape);
    return items();
}

std::vector<Field> Field::itemsOf(std::string_view key) const
{
    const auto member = find(key);
    return member ? member->items() : std::vector<Field>{};
}

bool Field::flag() const
{
    if (!m_value.is_bool()) failExpecting("true or false");
    return m_value.get_bool().value_unsafe();
}

std::string Field::name() const
{
    if (textView().empty()) fail("is empty; it must be a name");
    return text();
}

std::int64_t Field::integer(std::int64_t min, std::int64_t max) const
{
    if (!isNumber() || anyNumber() != std::floor(anyNumber())) failExpecting("a whole number");
    const double value = anyNumber();
    if (value < static_cast<double>(min)) failExpecting(fmt::format("{} or more", min));
    if (value > static_cast<double>(max))
        fail(fmt::format("is {}, past the limit of {}", description(), grouped(static_cast<std::size_t>(max))));
    return static_cast<std::int64_t>(value);
}

float Field::number() const
{
    return numberFrom(-limits::coordinate);
}

float Field::numberFrom(float min) const
{
    return coordinate(*this, {}, min);
}

Vec2 Field::point() const
{
    requireItems(2, 2, "[x, y]");
    return {coordinate(item(0), "x ", -limits::coordinate), coordinate(item(1), "y ", -limits::coordinate)};
}

Vec2 Field::size() const
{
    requireItems(2, 2, "[width, height]");
    return {coordinate(item(0), "width ", 0), coordinate(item(1), "height ", 0)};
}

Box Field::box() const
{
    requireItems(4, 4, "[x, y, width, height]");
    return {coordinate(item(0), "x ", -limits::coordinate), coordinate(item(1), "y ", -limits::coordinate),
            coordinate(item(2), "width ", 0), coordinate(item(3), "height ", 0)};
}

std::size_t Field::indexAmong(std::span<const std::string_view> names) const
{
    const auto found = std::ranges::find(names, textView());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    fail(fmt::format("is {}; it must be one of {}{}", inQuotes(textView()), fmt::join(names, ", "),
                     suggestion(textView(), names)));
}

std::string Field::json() const
{
    if (const std::optional<std::int64_t> value = exactSigned()) return std::to_string(*value);
    // nlohmann sorts the keys and prints the shortest form of each number, which keeps saved levels stable.
    return nlohmann::json::parse(simdjson::minify(m_value)).dump();
}

std::string Field::description() const
{
    if (isObject()) return "an object";
    if (isList()) return "a list of " + counted(list().size(), "item");
    return isText() ? "the text " + inQuotes(textView()) : json();
}

float Field::coordinate(const Field& item, std::string_view label, float min) const
{
    const auto refuse = [&](const std::string& why) { fail(fmt::format("{}is {}{}", label, item.description(), why)); };
    if (!item.isNumber()) refuse("; it must be a number");
    const double value = item.anyNumber();
    if (std::abs(value) > limits::coordinate)
        refuse(fmt::format(", past the limit of {} either way", grouped(static_cast<std::size_t>(limits::coordinate))));
    if (value < min) refuse(fmt::format("; it must be {} or more", toText(min)));
    return static_cast<float>(value);
}

}  // namespace broadscope
