#include "core/formats/map/level_from_map.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/map/guesses.h"
#include "core/formats/map/merge_cells.h"
#include "core/formats/map/shape_maker.h"
#include "core/formats/printable_text.h"
#include "core/level/edits/reimport.h"
#include "core/level/unique_ids.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

class LevelMaker {
public:
    LevelMaker(const Map& map, const ImportChoices& choices)
        : m_map(map), m_choices(choices), m_kinds(resolveChoices(map, choices)), m_shapes(map.path)
    {
        m_loaded = {.format = map.format,
                    .notes = map.notes,
                    .levelNames = map.levelNames,
                    .art = map.art,
                    .mapFiles = map.files};
    }

    LoadedLevel make()
    {
        checkLayerNames();
        if (!isWithinCoordinateLimit(m_map.bounds)) refuse(pastCoordinateLimit("the map"));
        // Bouncing edges keep the player inside a level whose exits lead to its neighbours.
        setup().space = {m_map.bounds, Edges::Bounce};
        addTypes();
        for (const Map::CellLayer& layer : m_map.cellLayers) addCells(layer);
        for (const Map::Entity& entity : m_map.entities) addEntity(entity);
        setup().broadPhase.cellSize = std::clamp(3 * m_tileSize, 16.0F, 256.0F);
        setup().link = link();
        chooseMatrix();
        noteWhatWasLeftOut();
        for (Diagnostic& each : m_shapes.notes()) m_loaded.notes.push_back(std::move(each));
        if (m_map.exportedFrom) mergeIntoExportedLevel(*m_map.exportedFrom);
        return std::move(m_loaded);
    }

private:
    Setup& setup() { return m_loaded.level.setup; }

    [[noreturn]] void refuse(std::string cause) const { throw InputError({m_map.path.string(), {}, std::move(cause)}); }

    void note(std::string cause)
    {
        // Nothing is guessed about a map that Broadscope exported, so it gets no notes.
        if (!m_map.exportedFrom) m_loaded.notes.push_back({m_map.path.string(), {}, std::move(cause)});
    }

    void checkLayerNames() const
    {
        std::vector<std::string_view> known;
        for (const Map::CellLayer& layer : m_map.cellLayers) known.emplace_back(layer.name);
        for (const KindChoice& kind : m_kinds) known.emplace_back(kind.layer);
        for (const std::string& name : m_choices.solid) {
            if (name != "*" && std::ranges::find(known, name) == known.end())
                refuse(fmt::format("has no layer called {} with anything on it{}", inQuotes(name),
                                   suggestion(name, known)));
        }
    }

    [[nodiscard]] MapLink link() const
    {
        std::error_code ignored;
        return {m_map.path.filename().string(), std::filesystem::absolute(m_map.path, ignored).parent_path(),
                fmt::format("{:x}", m_map.fingerprint), m_choices};
    }

    void addTypes()
    {
        m_types.resize(m_kinds.size());
        for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
            const KindChoice& choice = m_kinds[kind];
            if (choice.role == MapRole::Skipped) continue;
            const std::optional<TypeId> known = setup().findType(choice.type);
            if (!known && setup().types.size() == limits::types)
                refuse("has more kinds of cell and object than the limit of " + counted(limits::types, "type"));
            if (!known) setup().types.push_back({.name = choice.type, .colour = m_map.kinds[kind].colour});
            m_types[kind] = known.value_or(typeAt(setup().types.size() - 1));
            if (choice.role == MapRole::Solid) m_solid.set(m_types[kind]);
            if (choice.role == MapRole::Solid || choice.cells) m_terrain.set(m_types[kind]);
        }
    }

    LevelObject& add(std::uint32_t kind, MapGeometry geometry, Source source, const std::string& name = {})
    {
        const TypeId type = m_types[kind];
        if (m_loaded.level.objects.size() == limits::objects)
            refuse("has more than the limit of " + counted(limits::objects, "object"));
        const bool isStatic = m_kinds[kind].role == MapRole::Solid || m_kinds[kind].cells;
        LevelObject& object =
            m_loaded.level.add({.id = name.empty() ? m_ids.takeNumbered(setup()[type].name) : m_ids.take(name),
                                .type = type,
                                .body = isStatic ? BodyKind::Static : BodyKind::None,
                                .source = std::move(source)});
        m_shapes.give(object, std::move(geometry));
        return object;
    }

    void addCells(const Map::CellLayer& layer)
    {
        if (layer.cells.size() > m_largestLayerSize) m_tileSize = layer.cellSize.x;
        m_largestLayerSize = std::max(m_largestLayerSize, layer.cells.size());
        const auto boxOf = [&](const CellBlock& block) {
            const auto pixels = [&](std::int32_t across, std::int32_t down) {
                return Vec2{static_cast<float>(across) * layer.cellSize.x, static_cast<float>(down) * layer.cellSize.y};
            };
            return Box::at(layer.origin + pixels(block.first.column, block.first.row),
                           pixels(block.columns, block.rows));
        };
        const auto sourceOf = [&](const Map::Cell& cell) {
            return Source{layer.name, Source::Cell{cell.column, cell.row}};
        };

        std::vector<Map::Cell> squares;
        std::map<TypeId, std::uint32_t> firstKindOf;
        for (const Map::Cell& cell : layer.cells) {
            if (m_kinds[cell.kind].role == MapRole::Skipped) continue;
            std::vector<MapPiece> pieces =
                m_choices.tileShapes && layer.shapesOf ? layer.shapesOf(cell) : std::vector<MapPiece>();
            if (pieces.empty() && layer.footprintOf) pieces.push_back(layer.footprintOf(cell));
            const bool fillsItsSquare = pieces.empty() || (pieces.size() == 1 && !layer.footprintOf &&
                                                           pieces[0].fillsBox && pieces[0].box == boxOf({cell}));
            if (!fillsItsSquare) {
                for (const MapPiece& piece : pieces) add(cell.kind, MapGeometry::of(piece), sourceOf(cell));
            } else if (m_choices.merge) {
                // Cells of different kinds merge with each other if they become the same type.
                squares.push_back(
                    {cell.column, cell.row, firstKindOf.try_emplace(m_types[cell.kind], cell.kind).first->second});
            } else {
                add(cell.kind, {boxOf({cell})}, sourceOf(cell));
            }
        }
        m_loaded.savedByMerging += squares.size();
        for (const CellBlock& block : mergeCells(std::move(squares))) {
            add(block.first.kind, {boxOf(block)}, sourceOf(block.first));
            --m_loaded.savedByMerging;
        }
    }

    void addEntity(const Map::Entity& entity)
    {
        const KindChoice& kind = m_kinds[entity.kind];
        if (kind.role == MapRole::Skipped) return;
        const bool isPlayer = !m_player && (isPlayerName(kind.type) || isPlayerName(entity.name));
        LevelObject& object = add(entity.kind, geometryOf(entity), entity.source,
                                  isPlayer && entity.name.empty() ? kind.type : entity.name);
        if (entity.patrol && kind.role != MapRole::Solid)
            object.behaviour = {
                .kind = BehaviourKind::Patrol, .speed = std::min(2.5F * m_tileSize, fastestBody), .to = *entity.patrol};
        if (isPlayer) makePlayer(object);
    }

    [[nodiscard]] MapGeometry geometryOf(const Map::Entity& entity) const
    {
        if (entity.restored) return *entity.restored;
        if (!m_choices.tileShapes || entity.tileShapes.empty()) return MapGeometry::of(entity.piece);
        return MapGeometry::of(entity.tileShapes, entity.piece.pose);
    }

    void makePlayer(LevelObject& object)
    {
        // The player's motion is scaled to the tiles, so that it feels the same with 8 px tiles as with 64 px ones.
        const float unit =
            std::min(m_largestLayerSize > 0 ? m_tileSize : std::max(m_tileSize, object.box.height / 2), 128.0F);
        m_player = object.type;
        object.body = BodyKind::Dynamic;
        if (m_map.seenFromAbove) {
            object.behaviour = {.kind = BehaviourKind::TopDownPlayer, .speed = 5 * unit};
            return;
        }
        object.behaviour = {.kind = BehaviourKind::PlatformPlayer, .speed = 10 * unit, .jump = 5.5F * unit};
        setup().gravity = {0, 75 * unit};
    }

    /// Sets the matrix so that entities interact with terrain, and the player with everything. Terrain never interacts
    /// with terrain.
    void chooseMatrix()
    {
        forEachCell(setup().types.size(), [this](TypePair cell) {
            const bool firstIsTerrain = m_terrain.contains(cell.first());
            const bool secondIsTerrain = m_terrain.contains(cell.second());
            const bool withPlayer = m_player && cell.includes(*m_player) && cell.first() != cell.second();
            if (firstIsTerrain == secondIsTerrain && !withPlayer) return;
            const TypeId terrain = firstIsTerrain ? cell.first() : cell.second();
            const bool passable = m_terrain.contains(terrain) && !m_solid.contains(terrain);
            // Most objects in a Tiled map are scenery, which overlaps the terrain and is not meant to collide with it.
            const bool onlyThePlayerDoes = passable || (m_player && m_map.format == LevelFormat::Tiled);
            if (onlyThePlayerDoes && !withPlayer) return;
            setup().matrix.set(cell, true);
            if (!passable) return;
            setup().reactions[cell] = {.kind = ReactionKind::Report};
            note(inQuotes(setup()[terrain].name) + " is assumed not to be solid, so the player passes through it");
        });
        if (!m_player) note("no entity is called Player, so the keys control nothing, and there is no gravity");
    }

    void noteWhatWasLeftOut()
    {
        std::map<std::string, std::size_t> skipped;
        for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
            if (m_kinds[kind].role == MapRole::Skipped) skipped[m_kinds[kind].layer] += m_map.kinds[kind].count;
        }
        std::string list;
        for (const auto& [layer, count] : skipped)
            list += fmt::format("{}{} on {}", list.empty() ? "" : ", ", grouped(count), inQuotes(layer));
        if (!list.empty()) note("tiles and objects that are assumed to have no collision are left out: " + list);
    }

    /// Restores the level that an exported map holds, and applies to it the changes that were made in Tiled.
    void mergeIntoExportedLevel(Level exported)
    {
        exported.setup.link = setup().link;
        // XML cannot hold control characters, so the export showed them as symbols in the types' names.
        for (const TypeDef& original : exported.setup.types) {
            const std::optional<TypeId> shown = setup().findType(printableText(original.name));
            if (shown && !setup().findType(original.name)) setup().types[indexOf(*shown)].name = original.name;
        }
        Result<Edit> edit = reimport(exported, m_loaded.level);
        if (!edit) refuse(edit.error().cause);
        const Space space = exported.setup.space;
        swapInto(exported, *edit);
        exported.setup.space = space;
        m_loaded.level = std::move(exported);
    }

    const Map& m_map;
    const ImportChoices& m_choices;
    std::vector<KindChoice> m_kinds;
    ShapeMaker m_shapes;
    std::vector<TypeId> m_types;  ///< The type that each kind becomes.
    LoadedLevel m_loaded;
    UniqueIds m_ids;
    TypeSet m_terrain;
    TypeSet m_solid;
    std::optional<TypeId> m_player;
    float m_tileSize = 16;
    std::size_t m_largestLayerSize = 0;
};

}  // namespace

std::vector<KindChoice> resolveChoices(const Map& map, const ImportChoices& choices)
{
    const auto isNamed = [&](const std::string& layer) {
        return std::ranges::find(choices.solid, layer) != choices.solid.end();
    };
    std::vector<KindChoice> resolved;
    resolved.reserve(map.kinds.size());
    for (const Map::Kind& kind : map.kinds) {
        KindChoice& choice = resolved.emplace_back(kind.usual);
        if (choice.cells && !choices.solid.empty())
            choice.role = !kind.isArt && isNamed("*") ? MapRole::Solid : MapRole::Skipped;
        if (isNamed(choice.layer)) choice.role = MapRole::Solid;
        const auto chosen = std::ranges::find_if(choices.kinds, [&](const KindChoice& each) {
            return each.layer == choice.layer && each.name == choice.name && each.cells == choice.cells;
        });
        if (chosen != choices.kinds.end()) choice = *chosen;
    }
    return resolved;
}

Result<LoadedLevel> levelFromMap(const Map& map, const ImportChoices& choices)
{
    try {
        return LevelMaker(map, choices).make();
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
