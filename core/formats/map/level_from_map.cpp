#include "core/formats/map/level_from_map.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/map/interpretation.h"
#include "core/formats/map/map_player.h"
#include "core/formats/map/merge_cells.h"
#include "core/formats/map/shape_maker.h"
#include "core/formats/map/vocabulary.h"
#include "core/formats/printable_text.h"
#include "core/level/edits/reimport.h"
#include "core/level/roles.h"
#include "core/level/unique_ids.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Returns false for the roles of things that are counted one by one, as coins are.
bool merges(TypeRole role)
{
    return role != TypeRole::Pickup && role != TypeRole::Enemy && role != TypeRole::Player;
}

class LevelMaker {
public:
    LevelMaker(const Map& map, const ImportChoices& choices)
        : m_map(map), m_taken(interpretMap(map, choices)), m_choices(m_taken.choices),
          m_shapes(map.path), m_loaded{.format = map.format,
                                       .notes = map.notes,
                                       .levelNames = map.levelNames,
                                       .art = map.art,
                                       .mapFiles = map.files}
    {}

    LoadedLevel make()
    {
        checkNames();
        // Bouncing edges keep the player inside a level whose exits lead to its neighbours.
        setup().space = {m_map.bounds, Edges::Bounce};
        setup().exits = m_map.exits;
        setup().broadPhase.cellSize = std::clamp(3 * m_map.tileSize, 16.0F, 256.0F);
        setup().link = link();
        chooseUses();
        for (const Map::CellLayer& layer : m_map.cellLayers) addCells(layer);
        for (const Map::Entity& entity : m_map.entities) addEntity(entity);
        giveArtItsOwners();
        if (!m_map.exportedFrom) addPlayer();
        const LevelObject* player = m_loaded.level.firstPlayer();
        m_types.chooseMatrix(player != nullptr ? std::optional(player->type) : std::nullopt);
        noteWhatWasLeftOut();
        for (Diagnostic& each : m_shapes.notes()) m_loaded.notes.push_back(std::move(each));
        if (m_map.exportedFrom) mergeIntoExportedLevel(*m_map.exportedFrom);
        return std::move(m_loaded);
    }

private:
    /// What becomes of one kind, or of those of its tiles that have a role of their own.
    struct Use {
        std::uint32_t kind = 0;
        TypeRole role = TypeRole::Solid;
        std::optional<TypeId> type;  ///< Nothing if it is left out.
        std::size_t count = 0;
    };

    Setup& setup() { return m_loaded.level.setup; }

    [[noreturn]] void refuse(std::string cause) const { throw InputError({m_map.path.string(), {}, std::move(cause)}); }

    void note(std::string cause)
    {
        // Nothing is guessed about a map that Broadscope exported, so it gets no notes.
        if (!m_map.exportedFrom) m_loaded.notes.push_back({m_map.path.string(), {}, std::move(cause)});
    }

    void checkNames() const
    {
        std::vector<std::string_view> known;
        for (const Map::CellLayer& layer : m_map.cellLayers) known.emplace_back(layer.name);
        for (const KindChoice& kind : m_taken.kinds) known.emplace_back(kind.layer);
        for (const std::string& name : m_choices.solid) {
            if (name != "*" && std::ranges::find(known, name) == known.end())
                refuse(fmt::format("has no layer called {} with anything on it{}", inQuotes(name),
                                   suggestion(name, known)));
        }
        if (m_taken.unknownNames.empty()) return;
        for (const Map::Kind& kind : m_map.kinds)
            known.insert(known.end(), {kind.facts.className, kind.facts.objectName});
        const std::string& name = m_taken.unknownNames.front();
        refuse(fmt::format("has no layer, class, object or tile called {}{}", inQuotes(name), suggestion(name, known)));
    }

    [[nodiscard]] MapLink link() const
    {
        std::error_code ignored;
        return {m_map.path.filename().string(), std::filesystem::absolute(m_map.path, ignored).parent_path(),
                fmt::format("{:x}", m_map.fingerprint), m_choices};
    }

    void chooseUses()
    {
        for (std::uint32_t kind = 0; kind < m_map.kinds.size(); ++kind) addUse(kind, m_taken.kinds[kind]);
        std::map<std::pair<std::string_view, std::uint32_t>, TypeRole> chosen;
        for (const TileChoice& choice : m_choices.tiles) chosen[{choice.tileset, choice.tile}] = choice.role;
        for (const Map::Tile& tile : m_map.tiles) {
            const auto found = chosen.find({tile.tileset, tile.id});
            m_tileRoles.push_back(found != chosen.end() ? std::optional(found->second) : std::nullopt);
        }
    }

    void addUse(std::uint32_t kind, const KindChoice& choice)
    {
        const bool isLeftOut = choice.role == MapRole::Skipped;
        m_uses.push_back({kind, choice.as.value_or(TypeRole::Marker),
                          isLeftOut ? std::nullopt : std::optional(m_types.typeFor(m_map.kinds[kind], choice))});
    }

    /// Returns the index of the use that a tile or an object has, and counts it.
    std::uint32_t useOf(std::uint32_t kind, std::optional<std::uint32_t> tile)
    {
        std::uint32_t use = kind;
        if (const std::optional<TypeRole> role = tile ? m_tileRoles[*tile] : std::nullopt;
            role && *role != m_uses[kind].role) {
            const auto [known, isNew] = m_usesOfTiles.try_emplace({kind, *role}, m_uses.size());
            KindChoice choice = withRole(m_taken.kinds[kind], *role);
            choice.type = nameOf(*role);
            if (isNew) addUse(kind, choice);
            use = known->second;
        }
        ++m_uses[use].count;
        return use;
    }

    LevelObject& add(std::uint32_t index, MapGeometry geometry, Source source, const std::string& name = {})
    {
        const Use& use = m_uses[index];
        const Map::Kind& kind = m_map.kinds[use.kind];
        const TypeId type = use.type.value();
        if (m_loaded.level.objects.size() == limits::objects)
            refuse("has more than the limit of " + counted(limits::objects, "object"));
        if (use.role != TypeRole::Door && use.role != TypeRole::Goal) source.leadsTo = source.arrivesAt = "";
        // Seen from above there is no friction, so a loose body would slide for ever.
        const bool falls = kind.facts.isLoose && m_taken.view.view == MapView::Side;
        const BodyKind solid = falls ? BodyKind::Dynamic : BodyKind::Static;
        LevelObject& object =
            m_loaded.level.add({.id = name.empty() ? m_ids.takeNumbered(setup()[type].name) : m_ids.take(name),
                                .type = type,
                                .body = blocksPlayers(use.role) ? solid : BodyKind::None,
                                .source = std::move(source),
                                .oneWay = use.role == TypeRole::OneWay && !setup()[type].role});
        m_shapes.give(object, std::move(geometry));
        if (use.role == TypeRole::Player) {
            const bool marksPlace = kind.usual.cells || meaningOf(kind.facts.className) == Meaning::Start ||
                                    meaningOf(kind.facts.objectName) == Meaning::Start;
            m_starts.push_back({object.key, rankAsStart(kind), marksPlace});
        }
        return object;
    }

    void addCells(const Map::CellLayer& layer)
    {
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
        std::map<TypeId, std::uint32_t> firstUseOf;
        for (const Map::Cell& cell : layer.cells) {
            const std::uint32_t use =
                useOf(cell.kind, layer.tiles.empty() ? std::nullopt : std::optional(layer.tiles[cell.tile]));
            const std::optional<TypeId> type = m_uses[use].type;
            if (!type) continue;
            std::vector<MapPiece> pieces =
                m_choices.tileShapes && layer.shapesOf ? layer.shapesOf(cell) : std::vector<MapPiece>();
            if (pieces.empty() && layer.footprintOf) pieces.push_back(layer.footprintOf(cell));
            const bool fillsItsSquare = pieces.empty() || (pieces.size() == 1 && !layer.footprintOf &&
                                                           pieces[0].fillsBox && pieces[0].box == boxOf({cell}));
            if (!fillsItsSquare) {
                for (const MapPiece& piece : pieces) add(use, MapGeometry::of(piece), sourceOf(cell));
            } else if (m_choices.merge && merges(m_uses[use].role)) {
                // Cells of different kinds merge with each other if they become the same type.
                squares.push_back({cell.column, cell.row, firstUseOf.try_emplace(*type, use).first->second});
            } else {
                add(use, {boxOf({cell})}, sourceOf(cell));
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
        const std::uint32_t use = useOf(entity.kind, entity.tile);
        const std::optional<TypeId> type = m_uses[use].type;
        if (!type) return;
        const TypeRole role = m_uses[use].role;
        const bool takesTypeName = role == TypeRole::Player && entity.name.empty();
        LevelObject& object =
            add(use, geometryOf(entity), entity.source, takesTypeName ? setup()[*type].name : entity.name);
        if (entity.artOwner) m_artOwners.emplace_back(*entity.artOwner, object.key);
        if (!entity.patrol) return;
        object.behaviour = {.kind = BehaviourKind::Patrol,
                            .speed = entity.patrolSpeed.value_or(std::min(2.5F * m_map.tileSize, fastestBody)),
                            .to = *entity.patrol,
                            .via = entity.patrolVia};
        if (blocksPlayers(role)) object.body = BodyKind::Kinematic;
    }

    [[nodiscard]] MapGeometry geometryOf(const Map::Entity& entity) const
    {
        if (entity.restored) return *entity.restored;
        if (!entity.pieces.empty()) return MapGeometry::of(entity.pieces, entity.piece.pose);
        if (!m_choices.tileShapes || entity.tileShapes.empty()) return MapGeometry::of(entity.piece);
        return MapGeometry::of(entity.tileShapes, entity.piece.pose);
    }

    void giveArtItsOwners()
    {
        if (m_artOwners.empty()) return;
        auto art = std::make_shared<Art>(*m_map.art);
        for (const auto& [owner, key] : m_artOwners) {
            const LevelObject& object = m_loaded.level.objects[indexOf(key)];
            const Source& source = object.source.value();
            art->owners[owner] = {Source{source.layer, source.item}, object.box,
                                  object.trueShape ? std::optional(object.pose) : std::nullopt};
        }
        m_loaded.art = std::move(art);
    }

    void addPlayer()
    {
        const ViewGuess& view = m_taken.view;
        // With "*", scripts ask for the map's own geometry, in which every object has a source.
        const bool mayAdd = std::ranges::count(m_choices.solid, "*") == 0 || m_choices.start;
        m_loaded.startReason =
            addMapPlayer(m_loaded.level, m_map, {view.view, m_starts, m_choices.start, mayAdd}, m_types, m_ids);
        if (!m_choices.view)
            note(fmt::format("it is taken to be seen from {}: {}", view.view == MapView::Side ? "the side" : "above",
                             view.reason));
        if (m_starts.empty() && !m_choices.start) note(m_loaded.startReason);
        if (std::ranges::none_of(m_uses, [](const Use& use) { return use.type && blocksPlayers(use.role); }))
            note("nothing in it says what is solid. Choose that in the import settings, or with --role");
    }

    void noteWhatWasLeftOut()
    {
        std::map<std::string, std::size_t> skipped;
        for (const Use& use : m_uses) {
            if (!use.type && use.count > 0) skipped[m_taken.kinds[use.kind].layer] += use.count;
        }
        std::string list;
        for (const auto& [layer, count] : skipped)
            list += fmt::format("{}{} on {}", list.empty() ? "" : ", ", grouped(count), inQuotes(layer));
        if (!list.empty()) note("tiles that are taken to be scenery are drawn, and otherwise left out: " + list);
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
        Setup& merged = edit->setup.value();
        merged.space = exported.setup.space;
        merged.exits = exported.setup.exits;
        swapInto(exported, *edit);
        m_loaded.level = std::move(exported);
    }

    const Map& m_map;
    MapInterpretation m_taken;
    const ImportChoices& m_choices;
    ShapeMaker m_shapes;
    LoadedLevel m_loaded;
    MapTypes m_types{m_map, m_loaded.level.setup};
    std::vector<Use> m_uses;  ///< Those of the kinds come first, in the same order.
    std::map<std::pair<std::uint32_t, TypeRole>, std::uint32_t> m_usesOfTiles;
    std::vector<std::optional<TypeRole>> m_tileRoles;
    UniqueIds m_ids;
    std::vector<StartCandidate> m_starts;
    std::vector<std::pair<std::uint32_t, Key>> m_artOwners;
};

}  // namespace

std::vector<KindChoice> resolveChoices(const Map& map, const ImportChoices& choices)
{
    return interpretMap(map, choices).kinds;
}

Result<LoadedLevel> levelFromMap(const Map& map, const ImportChoices& choices)
{
    if (!isWithinCoordinateLimit(map.bounds)) return Diagnostic{map.path.string(), {}, pastCoordinateLimit("the map")};
    try {
        return LevelMaker(map, choices).make();
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
