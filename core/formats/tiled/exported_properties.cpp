#include "core/formats/tiled/exported_properties.h"

#include "core/formats/json/field.h"
#include "core/formats/json/json_text.h"
#include "core/formats/printable_text.h"

namespace broadscope {
namespace {

ExportedProperty exportedForm(std::string_view name, const Field& value)
{
    ExportedProperty property{std::string(name), "string", value.isText() ? value.text() : value.json()};
    if (value.isFlag()) property.type = "bool";
    // Tiled's whole numbers have 32 bits.
    const std::optional<std::int64_t> whole = value.exactSigned();
    if (value.isNumber()) property.type = whole && *whole == static_cast<std::int32_t>(*whole) ? "int" : "float";
    return property;
}

std::string restoredProperties(const std::string& returned, const std::string& original)
{
    const JsonDocument now(returned, "properties");
    const JsonDocument before(original, "properties");
    std::map<std::pair<std::string, std::string>, std::pair<std::string_view, Field>> byExportedForm;
    for (const auto& member : before.root().members()) {
        const ExportedProperty form = exportedForm(member.first, member.second);
        byExportedForm.try_emplace({printableText(form.name), printableText(form.value)}, member);
    }
    json::Record record;
    for (const auto& [name, value] : now.root().members()) {
        const auto same = byExportedForm.find({printableText(name), printableText(exportedForm(name, value).value)});
        const bool isRestored = same != byExportedForm.end() && value.isText();
        record.add(isRestored ? same->second.first : name,
                   json::Text{(isRestored ? same->second.second : value).json()});
    }
    return record.line().text;
}

}  // namespace

std::vector<ExportedProperty> exportedPropertiesOf(const LevelObject& object)
{
    std::vector<ExportedProperty> properties;
    if (!object.source || object.source->properties.empty()) return properties;
    const JsonDocument document(object.source->properties, "properties");
    for (const auto& [name, value] : document.root().members()) properties.push_back(exportedForm(name, value));
    return properties;
}

void restoreExportedProperties(Map& map)
{
    const std::vector<LevelObject>& originals = map.exportedFrom.value().objects;
    for (Map::Entity& entity : map.entities) {
        // The export numbers the objects from 1, in their order.
        const auto* number = std::get_if<std::int64_t>(&entity.source.item);
        if (number == nullptr || *number < 1 || *number > std::ssize(originals) || entity.source.properties.empty())
            continue;
        const Boxed<Source>& original = originals[static_cast<std::size_t>(*number - 1)].source;
        if (original && !original->properties.empty())
            entity.source.properties = restoredProperties(entity.source.properties, original->properties);
    }
}

}  // namespace broadscope
