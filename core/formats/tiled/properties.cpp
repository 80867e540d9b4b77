#include "core/formats/tiled/properties.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/map/vocabulary.h"

#include <fmt/format.h>

#include <simdjson.h>

namespace broadscope {
namespace {

/// Returns true if the properties are the members of a JSON object, as they were before Tiled 1.2.
bool areKeyed(const std::optional<TiledNode>& list)
{
    return list && list->json() && list->json()->isObject();
}

std::vector<TiledNode> propertiesOf(const TiledNode& owner)
{
    const std::optional<TiledNode> list = owner.child("properties");
    if (!list || areKeyed(list)) return {};
    return owner.json() ? owner.children("", "properties") : list->children("property", "");
}

std::string plainValueOf(const TiledNode& property)
{
    if (property.has("value")) return property.text("value");
    if (!simdjson::validate_utf8(property.content())) property.fail("this property is not UTF-8 text");
    return std::string(property.content());
}

bool isTrue(const json::Text& value)
{
    const std::string text = lowerCase(value.text);
    return text != "false" && text != "\"false\"" && text != "0" && text != "\"0\"" && text != "\"no\"";
}

std::string unquoted(const json::Text& value)
{
    return value.text.starts_with('"') ? value.text.substr(1, value.text.size() - 2) : value.text;
}

/// Returns a property's name in lower case, with only its letters, and without a leading "is" or "has".
std::string plainKey(const std::string& name)
{
    std::string key = lowerCase(name);
    std::erase_if(key, [](char letter) { return letter < 'a' || letter > 'z'; });
    return key.substr(key.starts_with("is") ? 2 : (key.starts_with("has") ? 3 : 0));
}

}  // namespace

Properties::Properties(const TiledNode& owner, std::size_t depth)
{
    if (const std::optional<TiledNode> list = owner.child("properties"); areKeyed(list))
        *this = ofMembers(list->json().value());
    for (const TiledNode& property : propertiesOf(owner)) m_values[property.text("name")] = valueOf(property, depth);
}

Properties Properties::ofMembers(const Field& object)
{
    Properties properties;
    for (const auto& [name, value] : object.members()) properties.m_values[std::string(name)] = {value.json()};
    return properties;
}

json::Text Properties::valueOf(const TiledNode& property, std::size_t depth)
{
    // A level saves properties a few levels deep, and the saved file must stay within the nesting limit.
    if (depth > limits::nesting / 2)
        property.fail("properties are nested more than " + std::to_string(limits::nesting / 2) + " deep");
    if (property.json()) {
        const std::optional<Field> value = property.json()->find("value");
        return {value ? value->json() : "null"};
    }
    const std::string type = property.text("type");
    if (type == "class") {
        const std::string members = Properties(property, depth + 1).asJson();
        return {members.empty() ? "{}" : members};
    }
    if (type == "list") {
        std::vector<json::Text> items;
        for (const TiledNode& item : property.children("item", "")) items.push_back(valueOf(item, depth + 1));
        return json::list(items);
    }
    const std::string text = plainValueOf(property);
    const std::optional<double> number =
        type == "int" || type == "float" || type == "object" ? numberIn(text) : std::nullopt;
    if (type == "bool") return json::of(text == "true");
    if (!number) return json::of(text);
    // A whole number is kept as it is written, since it may have more digits than a double.
    const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
    const bool isWhole = digits.find_first_not_of("0123456789") == std::string_view::npos && !digits.starts_with('0');
    if (isWhole) return digits.size() <= (digits.size() == text.size() ? 19U : 18U) ? json::Text{text} : json::of(text);
    return {fmt::format("{}", *number + 0.0)};
}

std::optional<bool> Properties::saysSolid() const
{
    constexpr auto solid = nameList("solid", "collides", "collide", "collision", "collisions", "collidable", "collider",
                                    "blocked", "blocking", "blocks", "block", "wall", "obstacle", "impassable");
    for (const auto& [name, value] : m_values) {
        const std::string key = plainKey(name);
        if (key == "bodytype") return value.text == "\"static\"" || value.text == "\"dynamic\"";
        if (key == "walkable" || key == "passable") return !isTrue(value);
        if (std::ranges::count(solid, key) > 0) return isTrue(value);
    }
    return std::nullopt;
}

std::optional<TypeRole> Properties::statedRole() const
{
    for (const auto& [name, value] : m_values) {
        const std::string key = plainKey(name);
        if (const auto role = fromName<TypeRole>(unquoted(value)); role && key == "role") return role;
        const bool isFlag = lowerCase(unquoted(value)) == "true" || value.text == "\"\"" || unquoted(value) == "1";
        const bool namesKind = key == "type" || key == "kind" || key == "collision";
        if (!isFlag && !namesKind) continue;
        // The key is looked up as one word, so that "ignoresSpikes" means nothing.
        const Meaning meaning = meaningOf(namesKind ? unquoted(value) : key);
        if (meaning == Meaning::OneWay) return TypeRole::OneWay;
        if (meaning == Meaning::Hazard) return TypeRole::Hazard;
        if (meaning == Meaning::Ladder) return TypeRole::Ladder;
    }
    return std::nullopt;
}

bool Properties::saysLoose() const
{
    return std::ranges::count(valuesAbout({"bodytype"}), "dynamic") > 0;
}

std::vector<std::string> Properties::valuesAbout(std::initializer_list<std::string_view> words) const
{
    std::vector<std::string> values;
    for (const auto& [name, value] : m_values) {
        if (mentions(name, words)) values.push_back(unquoted(value));
    }
    return values;
}

std::string Properties::asJson() const
{
    json::Record record;
    for (const auto& [name, value] : m_values) record.add(name, value);
    return m_values.empty() ? std::string() : record.line().text;
}

std::string Properties::textOf(const TiledNode& owner, std::string_view name)
{
    for (const TiledNode& property : propertiesOf(owner)) {
        if (property.text("name") == name) return plainValueOf(property);
    }
    return {};
}

}  // namespace broadscope
