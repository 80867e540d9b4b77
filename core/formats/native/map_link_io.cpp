#include "core/formats/native/map_link_io.h"

#include "core/formats/native/record.h"

namespace broadscope {

MapLink readMapLink(const Field& field, Extras& extras, UnknownKeys& unknown, int version)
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
        if (const auto role = kind.find("as")) choices.kinds.back().as = role->choice<TypeRole>();
    }
    if (version >= 2) {
        if (const auto view = record.find("view")) choices.view = view->choice<MapView>();
        if (const auto start = record.find("start")) choices.start = start->point();
        for (const Field& tile : record.itemsOf("tiles"))
            choices.tiles.push_back({tile["tileset"].text(),
                                     static_cast<std::uint32_t>(tile["tile"].integer(0, 0xffffffff)),
                                     tile["as"].choice<TypeRole>()});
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
    for (const KindChoice& kind : choices.kinds) {
        json::Record item;
        item.add("layer", kind.layer).add(kind.cells ? "tiles" : "objects", kind.name);
        item.add("role", nameOf(kind.role)).add("type", kind.type);
        if (kind.as) item.add("as", nameOf(*kind.as));
        kinds.push_back(item.line());
    }
    std::vector<json::Text> tiles;
    tiles.reserve(choices.tiles.size());
    for (const TileChoice& tile : choices.tiles)
        tiles.push_back(
            json::Record().add("tileset", tile.tileset).add("tile", tile.tile).add("as", nameOf(tile.role)).line());
    json::Record record;
    record.add("map", link.file)
        .addUnless(std::string(), "fingerprint", link.fingerprint)
        .addUnless(std::string(), "level", choices.level);
    if (!solid.empty()) record.add("solid", json::list(solid));
    record.addUnless(true, "merge", choices.merge).addUnless(true, "tileShapes", choices.tileShapes);
    if (!kinds.empty()) record.add("kinds", json::tallList(kinds));
    if (!tiles.empty()) record.add("tiles", json::tallList(tiles));
    if (choices.view) record.add("view", nameOf(*choices.view));
    if (choices.start) record.add("start", *choices.start);
    return record;
}

}  // namespace broadscope
