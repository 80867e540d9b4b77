#include "core/formats/ldtk/ldtk_layers.h"

#include "core/base/text.h"

namespace broadscope {
namespace {

constexpr std::int64_t largestLdtkNumber = 2'000'000'000;

std::int64_t wholeIn(const Field& field)
{
    return field.whole(0, largestLdtkNumber);
}

std::optional<Field> definitionOf(const Field& uid, const Field& definitions, std::string_view list)
{
    for (const Field& definition : definitions.itemsOf(list)) {
        if (wholeIn(definition["uid"]) == wholeIn(uid)) return definition;
    }
    return std::nullopt;
}

std::optional<Colour> colourIn(const std::optional<Field>& definition)
{
    const auto colour = definition ? definition->find("color") : std::nullopt;
    return colour && colour->isText() ? Colour::fromText(colour->text()) : std::nullopt;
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
        const std::int64_t columns = m_layer["__cWid"].whole(1, largestLdtkNumber);
        const std::int64_t count = columns * wholeIn(m_layer["__cHei"]);
        const auto add = [&](std::int64_t place, std::int64_t value) {
            if (value == 0) return;
            result.cells.push_back({static_cast<std::int32_t>(place % columns),
                                    static_cast<std::int32_t>(place / columns), kindOfValue(value)});
        };
        if (m_layer.find("intGrid") && !m_layer.find("intGridCsv")) {
            // Before LDtk 0.8 only the filled cells were listed, and their values began at 0.
            for (const Field& cell : m_layer["intGrid"].items())
                add(cell["coordId"].whole(0, count), wholeIn(cell["v"]) + 1);
        } else {
            const Field csv = m_layer["intGridCsv"];
            const std::vector<Field> values = csv.items();
            if (std::ssize(values) != count) {
                csv.fail("has " + counted(values.size(), "cell") + ", but the layer " + inQuotes(m_name) + " is " +
                         std::to_string(columns) + " x " + std::to_string(count / columns));
            }
            for (std::size_t i = 0; i < values.size(); ++i) add(static_cast<std::int64_t>(i), wholeIn(values[i]));
        }
        m_map.cellLayers.push_back(std::move(result));
    }

    void readEntities()
    {
        std::int64_t index = 0;
        for (const Field& entity : m_layer.itemsOf("entityInstances")) {
            const auto uid = entity.find("defUid");
            const std::optional<Field> definition = uid ? definitionOf(*uid, m_definitions, "entities") : std::nullopt;
            // Old files leave size and pivot to the definition.
            const Field sized = entity.find("width") || !definition ? entity : *definition;
            const Vec2 size{sized["width"].numberFrom(0), sized["height"].numberFrom(0)};
            const Vec2 pivot = entity.find("__pivot") || !definition
                                   ? entity["__pivot"].point()
                                   : Vec2{(*definition)["pivotX"].number(), (*definition)["pivotY"].number()};
            const Vec2 at = entity["px"].point();
            // The editor draws entities on whole pixels, rounding halves up.
            const Vec2 corner{std::floor(at.x - pivot.x * size.x + 0.5F), std::floor(at.y - pivot.y * size.y + 0.5F)};

            Source source{m_name, index++};
            if (const auto iid = entity.find("iid")) source.item = iid->text();
            m_map.entities.push_back({kindNamed(entity["__identifier"].name(), colourIn(definition)),
                                      Box::at(corner + m_offset, size), source, patrolOf(entity, at, pivot)});
        }
    }

private:
    [[nodiscard]] float offset(std::string_view key) const
    {
        const auto member = m_layer.find(key);
        return member ? member->number() : 0;
    }

    std::size_t kindNamed(const std::string& name, std::optional<Colour> colour)
    {
        const std::size_t kind = m_map.kindNamed(name, colour);
        if (kind >= limits::types)
            m_layer.fail("brings the kinds of cell and entity past the limit of " + counted(limits::types, "type"));
        return kind;
    }

    std::size_t kindOfValue(std::int64_t value)
    {
        const auto [known, isNew] = m_kindsOfValues.try_emplace(value);
        if (!isNew) return known->second;
        const std::optional<Field> definition = definitionOfValue(value);
        const auto identifier = definition ? definition->find("identifier") : std::nullopt;
        const std::string numbered = m_name + '_' + std::to_string(value);
        std::string name = identifier && !identifier->text().empty() ? identifier->text() : numbered;
        // Two layers may each have a "wall", and they are still two values.
        if (std::ranges::find(m_map.kinds, name, &Map::Kind::name) != m_map.kinds.end()) name = m_name + '_' + name;
        return known->second = kindNamed(name, colourIn(definition));
    }

    /// The list can be in any order, so a value goes by its number. Only old files, which have none, go by position.
    [[nodiscard]] std::optional<Field> definitionOfValue(std::int64_t value) const
    {
        const auto uid = m_layer.find("layerDefUid");
        const auto layer = uid ? definitionOf(*uid, m_definitions, "layers") : std::nullopt;
        if (!layer) return std::nullopt;
        std::int64_t position = 0;
        for (const Field& candidate : layer->itemsOf("intGridValues")) {
            const auto number = candidate.find("value");
            if ((number ? wholeIn(*number) : ++position) == value) return candidate;
        }
        return std::nullopt;
    }

    /// From a point field called "patrol", as LDtk's own samples have. Points are in cells.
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
    std::map<std::int64_t, std::size_t> m_kindsOfValues;
};

}  // namespace

void readLdtkLayers(const Field& level, const Field& definitions, Map& map)
{
    std::string artLayers;
    for (const Field& layer : level["layerInstances"].items()) {
        const std::string& kind = layer["__type"].text();
        if (kind == "Entities") LayerReader(layer, definitions, map).readEntities();
        if (kind != "Entities" && kind != "IntGrid")
            artLayers += (artLayers.empty() ? "" : ", ") + inQuotes(layer["__identifier"].text());
    }
    // Entities first, so that they keep their names if a cell value has the same one.
    for (const Field& layer : level["layerInstances"].items()) {
        if (layer["__type"].text() == "IntGrid") LayerReader(layer, definitions, map).readCells();
    }
    if (!artLayers.empty())
        map.notes.push_back({map.file, {}, "layers of tile art hold no collision, and are left out: " + artLayers});
}

}  // namespace broadscope
