#include "core/formats/native/map_link_io.h"

#include "core/formats/native/record.h"

namespace broadscope {

MapLink readMapLink(const Field& field, Extras& extras, UnknownKeys& unknown)
{
    Record record(field);
    MapLink link{record["map"].name()};
    ImportChoices& choices = link.choices;
    if (const auto fingerprint = record.find("fingerprint")) link.fingerprint = fingerprint->text();
    if (const auto level = record.find("level")) choices.level = level->text();
    for (const Field& layer : record.itemsOf("solid")) choices.solid.push_back(layer.text());
    record.read("merge", choices.merge);
    record.read("tileShapes", choices.tileShapes);
    for (const Field& kind : record.itemsOf("kinds")) {
        const bool cells = kind.find("tiles").has_value();
        choices.kinds.push_back({kind["layer"].text(), kind[cells ? "tiles" : "objects"].text(), cells,
                                 kind["role"].choice<MapRole>(), kind["type"].name()});
    }
    record.keepUnknownKeys(extras, unknown, "import");
    return link;
}

json::Record mapLinkRecord(const MapLink& link)
{
    const ImportChoices& choices = link.choices;
    std::vector<json::Text> solid;
    solid.reserve(choices.solid.size());
    for (const std::string& layer : choices.solid) solid.push_back(json::of(layer));
    std::vector<json::Text> kinds;
    kinds.reserve(choices.kinds.size());
    for (const KindChoice& kind : choices.kinds)
        kinds.push_back(json::Record()
                            .add("layer", kind.layer)
                            .add(kind.cells ? "tiles" : "objects", kind.name)
                            .add("role", nameOf(kind.role))
                            .add("type", kind.type)
                            .line());

    json::Record record;
    record.add("map", link.file)
        .addUnless(std::string(), "fingerprint", link.fingerprint)
        .addUnless(std::string(), "level", choices.level);
    if (!solid.empty()) record.add("solid", json::list(solid));
    record.addUnless(true, "merge", choices.merge).addUnless(true, "tileShapes", choices.tileShapes);
    if (!kinds.empty()) record.add("kinds", json::tallList(kinds));
    return record;
}

}  // namespace broadscope
