#include "core/formats/tiled/tiled_writer.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/native/level_writer.h"
#include "core/formats/printable_text.h"
#include "core/formats/tiled/exported_properties.h"
#include "core/formats/tiled/exported_shapes.h"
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

/// Returns Tiled's name for an object's form, or null for a rectangle, which has none.
const char* tiledNameOf(TiledObject::Form form)
{
    switch (form) {
    case TiledObject::Form::Ellipse: return "ellipse";
    case TiledObject::Form::Capsule: return "capsule";
    case TiledObject::Form::Polygon: return "polygon";
    case TiledObject::Form::Polyline: return "polyline";
    default: return nullptr;
    }
}

/// Returns a number as the float that the level has, so that it is written as briefly.
float asWritten(double number)
{
    return static_cast<float>(number) + 0.0F;
}

pugi::xml_node addElement(pugi::xml_node parent, const char* name,
                          std::initializer_list<std::pair<const char*, std::string>> attributes)
{
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) element.append_attribute(key) = printableText(value).c_str();
    return element;
}

void addGeometry(pugi::xml_node element, const TiledObject& object)
{
    const auto set = [&](const char* key, double value) {
        element.append_attribute(key) = toText(asWritten(value)).c_str();
    };
    set("x", object.position.x);
    set("y", object.position.y);
    if (object.points.empty()) {
        set("width", object.size.x);
        set("height", object.size.y);
    }
    if (object.rotation != 0) set("rotation", object.rotation);
    const char* form = tiledNameOf(object.form);
    if (form == nullptr) return;
    pugi::xml_node child = element.append_child(form);
    std::string points;
    for (const Point point : object.points)
        points += (points.empty() ? "" : " ") + toText(asWritten(point.x)) + ',' + toText(asWritten(point.y));
    if (!points.empty()) child.append_attribute("points") = points.c_str();
}

void addGeometry(json::Record& record, const TiledObject& object)
{
    record.add("x", asWritten(object.position.x)).add("y", asWritten(object.position.y));
    record.add("width", asWritten(object.size.x)).add("height", asWritten(object.size.y));
    record.add("rotation", asWritten(object.rotation)).add("visible", true);
    const char* form = tiledNameOf(object.form);
    if (form == nullptr) return;
    std::vector<json::Text> points;
    points.reserve(object.points.size());
    for (const Point point : object.points)
        points.push_back(json::Record().add("x", asWritten(point.x)).add("y", asWritten(point.y)).line());
    record.add(form, points.empty() ? json::of(true) : json::list(points));
}

void addProperties(pugi::xml_node element, const LevelObject& object)
{
    const std::vector<ExportedProperty> properties = exportedPropertiesOf(object);
    if (properties.empty()) return;
    const pugi::xml_node list = element.append_child("properties");
    for (const auto& [name, type, value] : properties)
        addElement(list, "property", {{"name", name}, {"type", type}, {"value", value}});
}

void addProperties(json::Record& record, const LevelObject& object)
{
    std::vector<json::Text> list;
    for (const auto& [name, type, value] : exportedPropertiesOf(object))
        list.push_back(json::Record()
                           .add("name", name)
                           .add("type", type)
                           .add("value", type == "string" ? json::of(value) : json::Text{value})
                           .line());
    if (!list.empty()) record.add("properties", json::list(list));
}

std::string asXml(const Level& level)
{
    pugi::xml_document document;
    const Box& bounds = level.setup.space.bounds;
    const std::string tile = std::to_string(exportedTileSize);
    pugi::xml_node map = addElement(document, "map",
                                    {{"version", "1.10"},
                                     {"orientation", "orthogonal"},
                                     {"renderorder", "right-down"},
                                     {"width", std::to_string(tilesTo(bounds.right()))},
                                     {"height", std::to_string(tilesTo(bounds.bottom()))},
                                     {"tilewidth", tile},
                                     {"tileheight", tile},
                                     {"infinite", "0"},
                                     {"nextlayerid", "2"}});
    addElement(addElement(map, "properties", {}), "property", {{"name", exportedLevelProperty}}).text() =
        writeLevel(level).c_str();
    const pugi::xml_node layer = addElement(map, "objectgroup", {{"id", "1"}, {"name", exportedLayer}});
    PieceExporter exporter(level);
    for (const LevelObject& object : level.objects) {
        for (const ExportedPiece& piece : exporter.piecesOf(object)) {
            const pugi::xml_node element = addElement(
                layer, "object",
                {{"id", std::to_string(piece.id)}, {"name", object.id}, {"type", level.setup[object.type].name}});
            addProperties(element, object);
            addGeometry(element, piece.object);
        }
    }
    map.append_attribute("nextobjectid") = std::to_string(exporter.lastId() + 1).c_str();
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

std::string asTiledJson(const Level& level)
{
    std::vector<json::Text> objects;
    PieceExporter exporter(level);
    for (const LevelObject& object : level.objects) {
        for (const ExportedPiece& piece : exporter.piecesOf(object)) {
            json::Record record;
            record.add("id", piece.id).add("name", object.id).add("type", level.setup[object.type].name);
            addGeometry(record, piece.object);
            addProperties(record, object);
            objects.push_back(record.line());
        }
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
    for (LevelObject& object : level.objects) {
        object.source = Source{exportedLayer, ++number, object.source ? object.source->properties : ""};
        object.guessed.reset();
    }
    return form == TiledForm::Xml ? asXml(level) : asTiledJson(level);
}

}  // namespace broadscope
