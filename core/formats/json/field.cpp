#include "core/formats/json/field.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/input_error.h"

#include <nlohmann/json.hpp>

namespace broadscope {
namespace {

std::string described(const nlohmann::json& value)
{
    if (value.is_object()) return "an object";
    if (value.is_array()) return "a list of " + counted(value.size(), "item");
    if (value.is_string()) return "the text " + inQuotes(value.get_ref<const std::string&>());
    return value.dump();
}

}  // namespace

void Field::fail(std::string cause) const
{
    throw InputError(remark(std::move(cause)));
}

Diagnostic Field::remark(std::string cause) const
{
    return {m_document->file(), m_document->placeOf(*m_value), std::move(cause)};
}

bool Field::isObject() const
{
    return m_value->is_object();
}

bool Field::isList() const
{
    return m_value->is_array();
}

bool Field::isText() const
{
    return m_value->is_string();
}

Field Field::operator[](std::string_view key) const
{
    if (const auto member = find(key)) return *member;
    for (const auto& member : members()) {
        const bool misspelt = member.first != key && !suggestion(member.first, {&key, 1}).empty() && key.size() > 2;
        if (misspelt) fail(inQuotes(key) + " is missing; is " + inQuotes(member.first) + " meant to be it?");
    }
    fail(inQuotes(key) + " is missing");
}

std::optional<Field> Field::find(std::string_view key) const
{
    if (!isObject()) failToBe("an object, in { }");
    const auto member = m_value->find(key);
    if (member == m_value->end() || member->is_null()) return std::nullopt;
    return Field(*m_document, *member);
}

std::vector<std::pair<std::string_view, Field>> Field::members() const
{
    if (!isObject()) failToBe("an object, in { }");
    std::vector<std::pair<std::string_view, Field>> result;
    result.reserve(m_value->size());
    for (auto member = m_value->begin(); member != m_value->end(); ++member) {
        result.emplace_back(member.key(), Field(*m_document, *member));
    }
    return result;
}

std::vector<Field> Field::items() const
{
    if (!isList()) failToBe("a list, in [ ]");
    std::vector<Field> result;
    result.reserve(m_value->size());
    for (const nlohmann::json& item : *m_value) result.emplace_back(*m_document, item);
    return result;
}

std::vector<Field> Field::items(std::size_t count, std::string_view shape) const
{
    if (!isList() || m_value->size() != count) failToBe(shape);
    return items();
}

std::vector<Field> Field::itemsOf(std::string_view key) const
{
    const auto list = find(key);
    return list ? list->items() : std::vector<Field>{};
}

bool Field::flag() const
{
    if (!m_value->is_boolean()) failToBe("true or false");
    return m_value->get<bool>();
}

const std::string& Field::text() const
{
    if (!isText()) failToBe("text, in quotes");
    return m_value->get_ref<const std::string&>();
}

const std::string& Field::name() const
{
    if (text().empty()) fail("is empty; it must be a name");
    return text();
}

std::int64_t Field::whole(std::int64_t least, std::int64_t most) const
{
    // Some writers give every number a fraction, so 3.0 is whole.
    const bool isWhole = m_value->is_number() && m_value->get<double>() == std::floor(m_value->get<double>());
    if (!isWhole) failToBe("a whole number");
    const auto value = m_value->get<double>();
    if (value < static_cast<double>(least)) failToBe(std::to_string(least) + " or more");
    if (value > static_cast<double>(most)) {
        fail("is " + described(*m_value) + ", past the limit of " + grouped(static_cast<std::size_t>(most)));
    }
    return static_cast<std::int64_t>(value);
}

float Field::number() const
{
    return numberFrom(-limits::coordinate);
}

float Field::numberFrom(float least) const
{
    return part(*this, {}, least);
}

Vec2 Field::point() const
{
    const std::vector<Field> parts = items(2, "[x, y]");
    return {part(parts[0], "x ", -limits::coordinate), part(parts[1], "y ", -limits::coordinate)};
}

Vec2 Field::size() const
{
    const std::vector<Field> parts = items(2, "[width, height]");
    return {part(parts[0], "width ", 0), part(parts[1], "height ", 0)};
}

Box Field::box() const
{
    const std::vector<Field> parts = items(4, "[x, y, width, height]");
    return {part(parts[0], "x ", -limits::coordinate), part(parts[1], "y ", -limits::coordinate),
            part(parts[2], "width ", 0), part(parts[3], "height ", 0)};
}

std::size_t Field::indexAmong(std::span<const std::string_view> names) const
{
    const auto found = std::ranges::find(names, text());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string list;
    for (const std::string_view name : names) list += (list.empty() ? "" : ", ") + std::string(name);
    fail("is " + inQuotes(text()) + "; it must be one of " + list + suggestion(text(), names));
}

std::string Field::json() const
{
    return m_value->dump();
}

void Field::failToBe(std::string_view wanted) const
{
    fail("is " + described(*m_value) + "; it must be " + std::string(wanted));
}

float Field::part(const Field& item, std::string_view what, float least) const
{
    const auto refuse = [&](const std::string& why) {
        fail(std::string(what) + "is " + described(*item.m_value) + why);
    };
    if (!item.m_value->is_number()) refuse("; it must be a number");
    const auto value = item.m_value->get<double>();
    if (std::abs(value) > limits::coordinate) {
        refuse(", past the limit of " + grouped(static_cast<std::size_t>(limits::coordinate)) + " either way");
    }
    if (value < least) refuse("; it must be " + toText(least) + " or more");
    return static_cast<float>(value);
}

}  // namespace broadscope
