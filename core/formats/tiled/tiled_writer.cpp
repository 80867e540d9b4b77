#include "core/formats/tiled/tiled_writer.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/native/level_writer.h"
#include "core/formats/printable_text.h"
#include "core/formats/tiled/tiled_reader.h"

#include <sstream>

namespace broadscope {
namespace {

constexpr const char* exportedLayer = "Objects";
constexpr int exportedTileSize = 16;

/// Returns how many tiles the map needs to reach from the origin to this edge of the world.
std::int64_t tilesTo(float edge)
{
    return std::clamp<std::int64_t>(std::llround(std::ceil(edge / exportedTileSize)), 1,
                                    static_cast<std::int64_t>(limits::coordinate) / exportedTileSize);
}

std::vector<Vec2> cornersFromPosition(const LevelObject& object)
{
    std::vector<Vec2> corners;
    corners.reserve(object.shape.points.size());
    for (const Vec2 point : object.shape.points) corners.push_back(Shape::within(object.box.movedTo({}), point));
    return corners;
}

const char* formOf(const Shape& shape)
{
    return shape.closed ? "polygon" : "polyline";
}

std::string asXml(const Level& level)
{
    pugi::xml_document document;
    const auto add = [](pugi::xml_node parent, const char* name,
                        std::initializer_list<std::pair<const char*, std::string>> attributes) {
        pugi::xml_node element = parent.append_child(name);
        for (const auto& [key, value] : attributes) element.append_attribute(key) = printableText(value).c_str();
        return element;
    };
    const Box& bounds = level.setup.space.bounds;
    const std::string tile = std::to_string(exportedTileSize);
    const pugi::xml_node map = add(document, "map",
                                   {{"version", "1.10"},
                                    {"orientation", "orthogonal"},
                                    {"renderorder", "right-down"},
                                    {"width", std::to_string(tilesTo(bounds.right()))},
                                    {"height", std::to_string(tilesTo(bounds.bottom()))},
                                    {"tilewidth", tile},
                                    {"tileheight", tile},
                                    {"infinite", "0"},
                                    {"nextlayerid", "2"},
                                    {"nextobjectid", std::to_string(level.objects.size() + 1)}});
    add(add(map, "properties", {}), "property", {{"name", exportedLevelProperty}}).text() = writeLevel(level).c_str();
    const pugi::xml_node layer = add(map, "objectgroup", {{"id", "1"}, {"name", exportedLayer}});
    std::size_t number = 0;
    for (const LevelObject& object : level.objects) {
        pugi::xml_node element = add(layer, "object",
                                     {{"id", std::to_string(++number)},
                                      {"name", object.id},
                                      {"type", level.setup[object.type].name},
                                      {"x", toText(object.box.x)},
                                      {"y", toText(object.box.y)}});
        if (object.shape.isBox()) {
            element.append_attribute("width") = toText(object.box.width).c_str();
            element.append_attribute("height") = toText(object.box.height).c_str();
            continue;
        }
        std::string points;
        for (const Vec2 corner : cornersFromPosition(object))
            points += (points.empty() ? "" : " ") + toText(corner.x) + ',' + toText(corner.y);
        add(element, formOf(object.shape), {{"points", points}});
    }
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

std::string asTiledJson(const Level& level)
{
    std::vector<json::Text> objects;
    for (const LevelObject& object : level.objects) {
        json::Record record;
        record.add("id", objects.size() + 1)
            .add("name", object.id)
            .add("type", level.setup[object.type].name)
            .add("x", object.box.x)
            .add("y", object.box.y);
        const Vec2 size = object.shape.isBox() ? object.box.size() : Vec2{};
        record.add("width", size.x).add("height", size.y).add("rotation", 0).add("visible", true);
        std::vector<json::Text> points;
        for (const Vec2 corner : cornersFromPosition(object))
            points.push_back(json::Record().add("x", corner.x).add("y", corner.y).line());
        if (!points.empty()) record.add(formOf(object.shape), json::list(points));
        objects.push_back(record.line());
    }
    json::Record layer;
    layer.add("id", 1)
        .add("name", std::string(exportedLayer))
        .add("type", std::string("objectgroup"))
        .add("x", 0)
        .add("y", 0)
        .add("opacity", 1)
        .add("visible", true);
    json::Record property;
    property.add("name", std::string(exportedLevelProperty))
        .add("type", std::string("string"))
        .add("value", writeLevel(level));
    json::Record map;
    map.add("type", std::string("map"))
        .add("version", std::string("1.10"))
        .add("orientation", std::string("orthogonal"))
        .add("renderorder", std::string("right-down"));
    map.add("width", tilesTo(level.setup.space.bounds.right()))
        .add("height", tilesTo(level.setup.space.bounds.bottom()));
    map.add("tilewidth", exportedTileSize)
        .add("tileheight", exportedTileSize)
        .add("infinite", false)
        .add("nextlayerid", 2)
        .add("nextobjectid", objects.size() + 1);
    map.add("tilesets", json::list({})).add("properties", json::list({property.line()}));
    return map.add("layers", json::list({layer.add("objects", json::tallList(objects)).line()})).file();
}

}  // namespace

std::string writeTiledMap(Level level, TiledForm form)
{
    level.recording.clear();
    level.setup.link.reset();
    std::int64_t number = 0;
    for (LevelObject& object : level.objects) object.source = Source{exportedLayer, ++number};
    return form == TiledForm::Xml ? asXml(level) : asTiledJson(level);
}

}  // namespace broadscope
