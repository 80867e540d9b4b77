#include "core/formats/map/level_from_map.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/map/merge_cells.h"
#include "core/level/unique_ids.h"

#include <sstream>

namespace broadscope {
namespace {

bool isPlayerName(std::string_view name)
{
    return lowerCase(name) == "player";
}

/// No format says what is solid, but designers' names for the things that are not are much alike.
bool soundsPassable(std::string_view name)
{
    constexpr auto passable = nameList("ladder", "water", "lava", "rope", "vine", "spike", "trigger", "zone", "hazard",
                                       "background", "decor", "decoration", "liquid", "acid");
    std::string spaced = lowerCase(name);
    std::ranges::replace_if(
        spaced, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    std::istringstream words(spaced);
    for (std::string word; words >> word;) {
        if (word.ends_with('s')) word.pop_back();
        if (std::ranges::find(passable, word) != passable.end()) return true;
    }
    return false;
}

class LevelMaker {
public:
    LevelMaker(Map map, LevelFormat format) : m_map(std::move(map))
    {
        m_loaded.format = format;
        m_loaded.notes = m_map.notes;
        m_loaded.levelNames = m_map.levelNames;
    }

    LoadedLevel make()
    {
        if (m_map.kinds.size() > limits::types) {
            refuse("has " + grouped(m_map.kinds.size()) + " kinds of cell and entity; the limit is " +
                   counted(limits::types, "type"));
        }
        // Bouncing edges keep the player inside a level whose exits lead to its neighbours.
        setup().space = {m_map.bounds, Edges::Bounce};
        for (const Map::Kind& kind : m_map.kinds) setup().types.push_back({.name = kind.name, .colour = kind.colour});
        for (Map::CellLayer& layer : m_map.cellLayers) addCells(layer);
        for (const Map::Entity& entity : m_map.entities) addEntity(entity);
        chooseMatrix();
        setup().broadPhase.cellSize = std::clamp(3 * m_tileSize, 16.0F, 256.0F);
        return std::move(m_loaded);
    }

private:
    Setup& setup() { return m_loaded.level.setup; }

    [[noreturn]] void refuse(std::string cause) const { throw InputError({m_map.file, {}, std::move(cause)}); }
    void note(std::string cause) { m_loaded.notes.push_back({m_map.file, {}, std::move(cause)}); }

    LevelObject& add(LevelObject object)
    {
        const Box& box = object.box;
        if (std::max({std::abs(box.x), std::abs(box.y), box.width, box.height}) > limits::coordinate) {
            refuse(inQuotes(object.id) + " lies past the coordinate limit of " +
                   grouped(static_cast<std::size_t>(limits::coordinate)));
        }
        if (m_loaded.level.objects.size() == limits::objects)
            refuse("has more than the limit of " + counted(limits::objects, "object"));
        return m_loaded.level.add(std::move(object));
    }

    void addCells(Map::CellLayer& layer)
    {
        const auto pixels = [&](std::int32_t columns, std::int32_t rows) {
            return Vec2{static_cast<float>(columns) * layer.cellSize.x, static_cast<float>(rows) * layer.cellSize.y};
        };
        if (layer.cells.size() > m_mostCells) m_tileSize = layer.cellSize.x;
        m_mostCells = std::max(m_mostCells, layer.cells.size());
        for (const CellBlock& block : mergeCells(std::move(layer.cells))) {
            const TypeId type = typeAt(block.first.kind);
            m_terrain.set(type);
            add({.id = m_ids.takeNumbered(setup()[type].name),
                 .type = type,
                 .box = Box::at(layer.origin + pixels(block.first.column, block.first.row),
                                pixels(block.columns, block.rows)),
                 .body = BodyKind::Static,
                 .source = Source{layer.name, Source::Cell{block.first.column, block.first.row}}});
        }
    }

    void addEntity(const Map::Entity& entity)
    {
        const TypeId type = typeAt(entity.kind);
        const std::string& name = setup()[type].name;
        const bool isPlayer = isPlayerName(name) && !m_player;
        LevelObject& object = add({.id = isPlayer ? m_ids.take(name) : m_ids.takeNumbered(name),
                                   .type = type,
                                   .box = entity.box,
                                   .source = entity.source});
        if (entity.patrol)
            object.behaviour = {.kind = BehaviourKind::Patrol, .speed = 2.5F * m_tileSize, .to = *entity.patrol};
        if (!isPlayer) return;

        // Scaled to the tiles, so that it feels the same in a level of 8 px tiles and in one of 64.
        const float unit = std::min(m_tileSize, 128.0F);
        m_player = type;
        object.body = BodyKind::Dynamic;
        object.behaviour = {.kind = BehaviourKind::PlatformPlayer, .speed = 10 * unit, .jump = 5.5F * unit};
        setup().gravity = {0, 75 * unit};
    }

    /// Entities meet the terrain, and the player meets everything. Terrain never meets terrain.
    void chooseMatrix()
    {
        forEachCell(setup().types.size(), [this](TypePair cell) {
            const bool firstIsTerrain = m_terrain.contains(cell.first());
            const bool secondIsTerrain = m_terrain.contains(cell.second());
            const bool withPlayer = m_player && cell.includes(*m_player) && cell.first() != cell.second();
            if (firstIsTerrain == secondIsTerrain && !withPlayer) return;
            const TypeId terrain = firstIsTerrain ? cell.first() : cell.second();
            const bool passable = m_terrain.contains(terrain) && soundsPassable(setup()[terrain].name);
            if (passable && !withPlayer) return;
            setup().matrix.set(cell, true);
            if (!passable) return;
            setup().reactions[cell] = {.kind = ReactionKind::Report};
            note(inQuotes(setup()[terrain].name) + " is taken not to be solid: the player passes through it");
        });
        if (!m_player) note("no entity is called Player, so there is nothing to drive, and no gravity");
    }

    Map m_map;
    LoadedLevel m_loaded;
    UniqueIds m_ids;
    TypeSet m_terrain;
    std::optional<TypeId> m_player;
    float m_tileSize = 16;
    std::size_t m_mostCells = 0;
};

}  // namespace

LoadedLevel levelFromMap(Map map, LevelFormat format)
{
    return LevelMaker(std::move(map), format).make();
}

}  // namespace broadscope
