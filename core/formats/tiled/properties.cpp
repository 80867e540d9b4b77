#include "core/formats/tiled/properties.h"

#include "core/base/limits.h"
#include "core/base/text.h"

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
    if (!number || std::abs(*number) > 1e15) return json::of(text);
    return *number == std::floor(*number) ? json::of(static_cast<std::int64_t>(*number))
                                          : json::of(static_cast<float>(*number));
}

std::optional<bool> Properties::saysSolid() const
{
    for (const auto& [name, value] : m_values) {
        const std::string key = lowerCase(name);
        if (key == "bodytype") return value.text == "\"static\"";
        if (key != "solid" && key != "collides" && key != "collision" && key != "collidable") continue;
        return value.text != "false" && value.text != "\"false\"" && value.text != "0";
    }
    return std::nullopt;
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
