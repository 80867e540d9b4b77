#include "core/formats/ldtk/ldtk_layers.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/ldtk/ldtk_art.h"
#include "core/formats/map/vocabulary.h"

#include <fmt/format.h>

#include <numeric>

namespace broadscope {
namespace {

constexpr std::int64_t largestLdtkNumber = 2'000'000'000;

std::optional<Colour> colourIn(const std::optional<Field>& definition)
{
    const auto colour = definition ? definition->find("color") : std::nullopt;
    return colour && colour->isText() ? Colour::fromText(colour->text()) : std::nullopt;
}

/// Returns an entity's shape. An ellipse is the only one that LDtk has besides the rectangle.
MapPiece pieceOf(const Box& frame, const std::optional<Field>& definition)
{
    const auto mode = definition ? definition->find("renderMode") : std::nullopt;
    if (!mode || !mode->isText() || mode->text() != "Ellipse") return {frame};
    return MapShape::ellipse({frame.width, frame.height}).placedBy(Affine::translation({frame.x, frame.y}));
}

class LayerReader {
public:
    LayerReader(const Field& layer, const LdtkDefinitions& definitions, Map& map)
        : m_layer(layer), m_definitions(definitions), m_map(map), m_name(layer["__identifier"].text()),
          m_gridSize(layer["__gridSize"].numberFrom(1)), m_offset{offset("__pxTotalOffsetX"),
                                                                  offset("__pxTotalOffsetY")}
    {}

    void readCells()
    {
        Map::CellLayer result{m_name, m_offset, {m_gridSize, m_gridSize}, {}};
        const std::int64_t columns = m_layer["__cWid"].integer(1, largestLdtkNumber);
        const std::int64_t count = columns * ldtkInteger(m_layer["__cHei"]);
        const auto add = [&](std::int64_t place, std::int64_t value) {
            if (value == 0) return;
            const std::uint32_t kind = kindOfValue(value);
            result.cells.push_back({static_cast<std::int32_t>(place % columns),
                                    static_cast<std::int32_t>(place / columns % largestLdtkNumber), kind});
            ++m_map.kinds[kind].count;
        };
        if (m_layer.find("intGrid") && !m_layer.find("intGridCsv")) {
            // Before LDtk 0.8 only the filled cells were listed, and their values began at 0.
            for (const Field& cell : m_layer["intGrid"].items())
                add(cell["coordId"].integer(0, count), ldtkInteger(cell["v"]) + 1);
        } else {
            const Field csv = m_layer["intGridCsv"];
            const std::vector<Field> values = csv.items();
            if (std::ssize(values) != count) {
                csv.fail(fmt::format("has {}, but the layer {} is {} x {}", counted(values.size(), "cell"),
                                     inQuotes(m_name), columns, count / columns));
            }
            for (std::size_t i = 0; i < values.size(); ++i) add(static_cast<std::int64_t>(i), ldtkInteger(values[i]));
        }
        m_map.cellLayers.push_back(std::move(result));
    }

    void readEntities(const LdtkLinks& links, LdtkArt& art)
    {
        std::int64_t index = 0;
        for (const Field& entity : m_layer.itemsOf("entityInstances")) {
            const std::optional<Field> definition = m_definitions.find("entities", entity.find("defUid"));
            // In old LDtk files, an entity's size and pivot are only in its definition.
            const Field sized = entity.find("width") || !definition ? entity : *definition;
            const Vec2 size{sized["width"].numberFrom(0), sized["height"].numberFrom(0)};
            const Vec2 pivot = entity.find("__pivot") || !definition
                                   ? entity["__pivot"].point()
                                   : Vec2{(*definition)["pivotX"].number(), (*definition)["pivotY"].number()};
            const Vec2 at = entity["px"].point();
            // The editor draws entities on whole pixels, rounding halves up.
            const Vec2 corner{std::floor(at.x - pivot.x * size.x + 0.5F), std::floor(at.y - pivot.y * size.y + 0.5F)};

            Source source{m_name, index++, fieldsOf(entity)};
            if (const auto iid = entity.find("iid")) source.item = iid->text();
            links.findDestination(entity, source);
            const Box frame = Box::at(corner + m_offset, size);
            Map::Entity made{.kind = kindOfEntity(entity, definition),
                             .piece = pieceOf(frame, definition),
                             .source = source,
                             .patrolVia = patrolOf(entity, at, pivot),
                             .artOwner = art.drawEntity(entity, definition, frame, pivot)};
            if (!made.patrolVia.empty()) {
                made.patrol = made.patrolVia.back();
                made.patrolVia.pop_back();
            }
            ++m_map.kinds[made.kind].count;
            m_map.entities.push_back(std::move(made));
        }
    }

    /// Adds the layer's tiles to the map's art. With `asCells`, they also become cells that can be given a role.
    void readTiles(bool asCells, LdtkArt& art)
    {
        const std::optional<Field> tileset = tilesetOfLayer();
        const float side =
            tileset && tileset->find("tileGridSize") ? (*tileset)["tileGridSize"].numberFrom(0) : m_gridSize;
        const std::string tilesetName =
            tileset && tileset->find("identifier") ? (*tileset)["identifier"].text() : m_name;
        const std::map<std::int64_t, std::string> tags = tagsOfTiles(tileset);
        Map::CellLayer result{m_name, m_offset, {m_gridSize, m_gridSize}};
        // Several tiles can share a cell, and the top one counts.
        std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t> places;
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Field& tile : m_layer.itemsOf(list)) {
                const Vec2 at = tile["px"].point();
                const auto sprite =
                    tileset ? art.spriteOf(*tileset, Box::at(tile["src"].point(), {side, side})) : std::nullopt;
                if (sprite) art.drawTile(tile, *sprite, at + m_offset);
                if (!asCells) continue;
                const auto id = static_cast<std::uint32_t>(tile.find("t") ? ldtkInteger(tile["t"]) : 0);
                places[{std::floor(at.x / m_gridSize), std::floor(at.y / m_gridSize)}] =
                    m_map.tileOf({tilesetName, id, sprite});
            }
        }
        if (places.empty()) return;
        result.tiles.resize(m_map.tiles.size());
        std::iota(result.tiles.begin(), result.tiles.end(), 0U);
        for (const auto& [place, tile] : places) {
            const auto tag = tags.find(m_map.tiles[tile].id);
            const std::uint32_t kind = kindOfTiles(tag != tags.end() ? tag->second : "");
            result.cells.push_back({place.first, place.second, kind, tile});
            ++m_map.kinds[kind].count;
        }
        m_map.cellLayers.push_back(std::move(result));
    }

private:
    [[nodiscard]] float offset(std::string_view key) const
    {
        const auto member = m_layer.find(key);
        return member ? member->number() : 0;
    }

    /// Returns the layer's tileset. Old LDtk files name it only in the layer's definition.
    [[nodiscard]] std::optional<Field> tilesetOfLayer() const
    {
        std::optional<Field> uid = m_layer.find("__tilesetDefUid");
        const std::optional<Field> layer = m_definitions.find("layers", m_layer.find("layerDefUid"));
        for (const char* key : {"tilesetDefUid", "autoTilesetDefUid"}) uid = uid || !layer ? uid : layer->find(key);
        return m_definitions.find("tilesets", uid);
    }

    /// Returns the tag of each tile that has one which suggests a role.
    static std::map<std::int64_t, std::string> tagsOfTiles(const std::optional<Field>& tileset)
    {
        std::map<std::int64_t, std::string> tags;
        for (const Field& tag : tileset ? tileset->itemsOf("enumTags") : std::vector<Field>()) {
            const std::string name = tag["enumValueId"].text();
            if (meaningOf(name) == Meaning::None) continue;
            for (const Field& id : tag.itemsOf("tileIds")) tags.try_emplace(ldtkInteger(id), name);
        }
        return tags;
    }

    std::uint32_t kindOfTiles(const std::string& tag)
    {
        const std::string ofLayer = m_name.empty() ? "tiles" : m_name;
        return m_map.kindOf(
            {.usual = {.layer = m_name, .name = tag, .cells = true, .type = tag.empty() ? ofLayer : tag},
             .isArt = true,
             .facts = {.className = tag},
             .broaderName = ""});
    }

    std::uint32_t kindOfEntity(const Field& entity, const std::optional<Field>& definition)
    {
        const std::string name = entity["__identifier"].name();
        std::string tags;
        for (const Field& tag : entity.itemsOf("__tags")) tags += tag.text() + ' ';
        return m_map.kindOf({.usual = {.layer = m_name, .name = name, .type = name},
                             .colour = colourIn(definition),
                             .facts = {.className = name, .objectName = tags}});
    }

    static std::string fieldsOf(const Field& entity)
    {
        std::map<std::string, json::Text> values;
        for (const Field& field : entity.itemsOf("fieldInstances")) {
            if (const auto value = field.find("__value")) values[field["__identifier"].text()] = {value->json()};
        }
        json::Record record;
        for (const auto& [name, value] : values) record.add(name, value);
        return values.empty() ? std::string() : record.line().text;
    }

    std::uint32_t kindOfValue(std::int64_t value)
    {
        const auto [known, isNew] = m_kindsOfValues.try_emplace(value);
        if (!isNew) return known->second;
        const std::optional<Field> definition = definitionOfValue(value);
        const auto identifier = definition ? definition->find("identifier") : std::nullopt;
        const std::string own = identifier ? identifier->text() : "";
        const std::string name = own.empty() ? m_name + '_' + std::to_string(value) : own;
        // Two layers may each have a value called "wall". They become two types.
        const bool isTaken = std::ranges::any_of(
            m_map.kinds, [&](const Map::Kind& kind) { return kind.usual.type == name && !kind.isArt; });
        return known->second =
                   m_map.kindOf({.usual = {.layer = m_name,
                                           .name = name,
                                           .cells = true,
                                           .type = isTaken ? m_name + '_' + name : name},
                                 .colour = colourIn(definition),
                                 .facts = {.className = own, .objectName = groupOf(definition), .isIntGrid = true}});
    }

    /// Returns the name of the group that an IntGrid value is in, or an empty string.
    [[nodiscard]] std::string groupOf(const std::optional<Field>& value) const
    {
        const std::optional<Field> layer = m_definitions.find("layers", m_layer.find("layerDefUid"));
        const std::optional<Field> uid = value ? value->find("groupUid") : std::nullopt;
        for (const Field& group : layer&& uid ? layer->itemsOf("intGridValuesGroups") : std::vector<Field>()) {
            if (group["uid"].json() == uid->json() && group.find("identifier")) return group["identifier"].text();
        }
        return {};
    }

    /// Returns the definition of an IntGrid value. Definitions are matched by number, because they can be in any order.
    /// Old LDtk files have no numbers, so there they are matched by position.
    [[nodiscard]] std::optional<Field> definitionOfValue(std::int64_t value) const
    {
        const std::optional<Field> layer = m_definitions.find("layers", m_layer.find("layerDefUid"));
        if (!layer) return std::nullopt;
        std::int64_t position = 0;
        for (const Field& candidate : layer->itemsOf("intGridValues")) {
            const auto number = candidate.find("value");
            if ((number ? ldtkInteger(*number) : ++position) == value) return candidate;
        }
        return std::nullopt;
    }

    /// Returns the points of the entity's patrol, relative to its start. They come from a field of points with a name
    /// such as "patrol", as in LDtk's own samples. LDtk gives points in cells.
    [[nodiscard]] std::vector<Vec2> patrolOf(const Field& entity, Vec2 at, Vec2 pivot) const
    {
        std::vector<Vec2> points;
        for (const Field& field : entity.itemsOf("fieldInstances")) {
            const std::optional<Field> value = field.find("__value");
            if (!value || !points.empty() ||
                !mentions(field["__identifier"].text(), {"patrol", "path", "route", "waypoint"}))
                continue;
            for (const Field& point : value->isList() ? value->items() : std::vector{*value}) {
                if (!point.isObject() || !point.find("cx")) continue;
                const Vec2 way = (Vec2{point["cx"].number(), point["cy"].number()} + pivot) * m_gridSize - at;
                if (length(way) <= limits::coordinate) points.push_back(way);
            }
        }
        return points;
    }

    Field m_layer;
    const LdtkDefinitions& m_definitions;
    Map& m_map;
    std::string m_name;
    float m_gridSize;
    Vec2 m_offset;
    std::map<std::int64_t, std::uint32_t> m_kindsOfValues;
};

}  // namespace

void readLdtkLayers(const Field& level, const Field& definitions, const LdtkLinks& links, Map& map)
{
    const LdtkDefinitions byUid(definitions);
    const std::vector<Field> layers = level["layerInstances"].items();
    LdtkArt art(byUid, map);
    art.drawBackground(level);
    // LDtk lists the top layer first, but art is drawn from the bottom up.
    const auto firstLayer = static_cast<std::uint32_t>(map.art->layers.size());
    for (const Field& layer : std::vector(layers.rbegin(), layers.rend())) art.addLayer(layer);
    const auto drawOn = [&](std::size_t index) {
        art.drawOn(layers[index], firstLayer + static_cast<std::uint32_t>(layers.size() - 1 - index));
    };
    // Entities are read first, so that they keep their names if an IntGrid value has the same name.
    for (std::size_t index = 0; index < layers.size(); ++index) {
        drawOn(index);
        if (layers[index]["__type"].text() == "Entities")
            LayerReader(layers[index], byUid, map).readEntities(links, art);
    }
    for (const Field& layer : layers) {
        if (layer["__type"].text() == "IntGrid") LayerReader(layer, byUid, map).readCells();
    }
    for (std::size_t index = layers.size(); index-- > 0;) {
        drawOn(index);
        LayerReader(layers[index], byUid, map).readTiles(layers[index]["__type"].text() != "IntGrid", art);
    }
    std::ranges::stable_sort(map.art->tiles, {}, &Art::Tile::layer);
}

}  // namespace broadscope
