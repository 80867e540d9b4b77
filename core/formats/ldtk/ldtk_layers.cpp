#include "core/formats/ldtk/ldtk_layers.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/map/guesses.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

constexpr std::int64_t largestLdtkNumber = 2'000'000'000;

std::int64_t ldtkInteger(const Field& field)
{
    return field.integer(0, largestLdtkNumber);
}

std::optional<Field> definitionOf(const Field& uid, const Field& definitions, std::string_view list)
{
    for (const Field& definition : definitions.itemsOf(list)) {
        if (ldtkInteger(definition["uid"]) == ldtkInteger(uid)) return definition;
    }
    return std::nullopt;
}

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
    LayerReader(const Field& layer, const Field& definitions, Map& map)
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

    void readEntities()
    {
        std::int64_t index = 0;
        for (const Field& entity : m_layer.itemsOf("entityInstances")) {
            const auto uid = entity.find("defUid");
            const std::optional<Field> definition = uid ? definitionOf(*uid, m_definitions, "entities") : std::nullopt;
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
            const std::string name = entity["__identifier"].name();
            const std::uint32_t kind =
                m_map.kindOf({{m_name, name, false, MapRole::Passable, name}, colourIn(definition)});
            ++m_map.kinds[kind].count;
            m_map.entities.push_back({.kind = kind,
                                      .piece = pieceOf(Box::at(corner + m_offset, size), definition),
                                      .source = source,
                                      .patrol = patrolOf(entity, at, pivot)});
        }
    }

    /// Adds the layer's tiles to the map's art. With `asCells`, they also become cells that can be chosen as solid.
    void readTiles(bool asCells)
    {
        const std::optional<Field> tileset = tilesetOfLayer();
        const std::optional<Field> image = tileset ? tileset->find("relPath") : std::nullopt;
        const std::optional<Field> visible = m_layer.find("visible");
        const float side =
            tileset && tileset->find("tileGridSize") ? (*tileset)["tileGridSize"].numberFrom(0) : m_gridSize;
        std::set<std::pair<std::int32_t, std::int32_t>> places;
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Field& tile : m_layer.itemsOf(list)) {
                const Vec2 at = tile["px"].point();
                places.emplace(std::floor(at.x / m_gridSize), std::floor(at.y / m_gridSize));
                if (image && (!visible || visible->flag())) draw(tile, resolveBeside(m_map.path, image->text()), side);
            }
        }
        if (!asCells || places.empty()) return;
        const std::uint32_t kind =
            m_map.kindOf({.usual = {m_name, "", true, MapRole::Skipped, m_name.empty() ? "tiles" : m_name},
                          .isArt = true,
                          .count = places.size()});
        Map::CellLayer result{m_name, m_offset, {m_gridSize, m_gridSize}};
        for (const auto& [column, row] : places) result.cells.push_back({column, row, kind});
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
        const auto layerUid = m_layer.find("layerDefUid");
        const auto layer = layerUid ? definitionOf(*layerUid, m_definitions, "layers") : std::nullopt;
        for (const char* key : {"tilesetDefUid", "autoTilesetDefUid"}) uid = uid || !layer ? uid : layer->find(key);
        return uid ? definitionOf(*uid, m_definitions, "tilesets") : std::nullopt;
    }

    void draw(const Field& tile, const std::filesystem::path& image, float side)
    {
        Art& art = *m_map.art;
        const Vec2 from = tile["src"].point();
        const auto [sprite, isNew] = m_sprites.try_emplace({from.x, from.y}, art.sprites.size());
        if (isNew) art.sprites.push_back({image, Box::at(from, {side, side})});
        const std::int64_t flips = tile.find("f") ? ldtkInteger(tile["f"]) : 0;
        const Vec2 centre = tile["px"].point() + m_offset + Vec2{side, side} / 2;
        art.tiles.push_back({sprite->second, Affine::translation({centre.x, centre.y}) *
                                                 Affine::scale(flips % 2 == 1 ? -1 : 1, flips / 2 % 2 == 1 ? -1 : 1) *
                                                 Affine::translation({-side / 2, -side / 2})});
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
        const std::string name =
            identifier && !identifier->text().empty() ? identifier->text() : m_name + '_' + std::to_string(value);
        // Two layers may each have a value called "wall". They become two types.
        const bool isTaken = std::ranges::any_of(
            m_map.kinds, [&](const Map::Kind& kind) { return kind.usual.type == name && !kind.isArt; });
        const std::string type = isTaken ? m_name + '_' + name : name;
        return known->second = m_map.kindOf(
                   {{m_name, name, true, nameSuggestsPassable(type) ? MapRole::Passable : MapRole::Solid, type},
                    colourIn(definition)});
    }

    /// Returns the definition of an IntGrid value. Definitions are matched by number, because they can be in any order.
    /// Old LDtk files have no numbers, so there they are matched by position.
    [[nodiscard]] std::optional<Field> definitionOfValue(std::int64_t value) const
    {
        const auto uid = m_layer.find("layerDefUid");
        const auto layer = uid ? definitionOf(*uid, m_definitions, "layers") : std::nullopt;
        if (!layer) return std::nullopt;
        std::int64_t position = 0;
        for (const Field& candidate : layer->itemsOf("intGridValues")) {
            const auto number = candidate.find("value");
            if ((number ? ldtkInteger(*number) : ++position) == value) return candidate;
        }
        return std::nullopt;
    }

    /// Returns the offset to the end of the entity's patrol. It comes from a point field called "patrol", as in LDtk's
    /// own samples. LDtk gives points in cells.
    [[nodiscard]] std::optional<Vec2> patrolOf(const Field& entity, Vec2 at, Vec2 pivot) const
    {
        for (const Field& field : entity.itemsOf("fieldInstances")) {
            std::optional<Field> value = field.find("__value");
            if (!value || lowerCase(field["__identifier"].text()) != "patrol") continue;
            if (value->isList()) value = value->items().empty() ? std::nullopt : std::optional(value->items().back());
            if (!value || !value->isObject() || !value->find("cx")) continue;
            const Vec2 way = (Vec2{(*value)["cx"].number(), (*value)["cy"].number()} + pivot) * m_gridSize - at;
            if (length(way) <= limits::coordinate) return way;
        }
        return std::nullopt;
    }

    Field m_layer;
    Field m_definitions;
    Map& m_map;
    std::string m_name;
    float m_gridSize;
    Vec2 m_offset;
    std::map<std::int64_t, std::uint32_t> m_kindsOfValues;
    std::map<std::pair<float, float>, std::size_t> m_sprites;
};

}  // namespace

void readLdtkLayers(const Field& level, const Field& definitions, Map& map)
{
    std::vector<Field> layers = level["layerInstances"].items();
    // Entities are read first, so that they keep their names if an IntGrid value has the same name.
    for (const Field& layer : layers) {
        if (layer["__type"].text() == "Entities") LayerReader(layer, definitions, map).readEntities();
    }
    for (const Field& layer : layers) {
        if (layer["__type"].text() == "IntGrid") LayerReader(layer, definitions, map).readCells();
    }
    // LDtk lists the top layer first, but art is drawn from the bottom up.
    std::ranges::reverse(layers);
    for (const Field& layer : layers)
        LayerReader(layer, definitions, map).readTiles(layer["__type"].text() != "IntGrid");
}

}  // namespace broadscope
