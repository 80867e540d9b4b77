#include "core/formats/tiled/tiled_layers.h"

#include "core/base/text.h"
#include "core/formats/map/guesses.h"
#include "core/formats/tiled/tiled_grid.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

using Orientation = TiledGrid::Orientation;
constexpr std::int64_t furthestCell = 100'000'000;

/// A layer's settings, combined with those that it inherits from its groups.
struct LayerContext {
    std::string name;
    Point offset;
    bool visible = true;
    std::optional<bool> saysSolid;
    std::size_t depth = 0;
};

std::vector<MapPiece> shapesPlacedBy(const Tileset::Tile& tile, const Affine& placement)
{
    std::vector<MapPiece> pieces;
    pieces.reserve(tile.shapes.size());
    for (const auto& [shape, inTile] : tile.shapes) pieces.push_back(shape.placedBy(placement * inTile));
    return pieces;
}

/// Caches the placement and kind of each distinct tile in a layer. A flipped tile counts as distinct.
struct Palette {
    struct Stamp {
        Tileset::Tile* tile = nullptr;
        Affine fromAnchor;
        std::uint32_t kind = 0;
    };

    std::shared_ptr<std::deque<Tileset>> tilesets;
    TiledGrid grid;
    Point offset;
    std::vector<Stamp> stamps;
    std::map<std::uint32_t, std::uint32_t> byGid;

    [[nodiscard]] Affine placementOf(const Map::Cell& cell) const
    {
        return Affine::translation(Affine::translation(offset)(grid.anchorOf(cell.column, cell.row))) *
               stamps[cell.tile].fromAnchor;
    }
};

class TiledLayerReader {
public:
    TiledLayerReader(const TiledNode& root, TiledLibrary& library, TiledTotals& totals, Map& map)
        : m_grid(root), m_gidMap(library.gidMapOf(root)), m_library(library), m_totals(totals), m_map(map),
          m_infinite(root.flag("infinite", false))
    {}

    void read(const TiledNode& root, Point offset)
    {
        m_map.seenFromAbove = m_grid.orientation() != Orientation::Orthogonal;
        if (!m_infinite)
            coverCells(0, 0, root.integer("width", 0, furthestCell, 0), root.integer("height", 0, furthestCell, 0),
                       offset);
        readGroup(root, {.offset = offset});
    }

private:
    void cover(const Box& box) { m_totals.bounds = m_totals.bounds ? united(*m_totals.bounds, box) : box; }

    /// Grows the map's bounds to cover a block of cells. It checks two rows and columns on each side, because every
    /// other one may be staggered.
    void coverCells(std::int64_t column, std::int64_t row, std::int64_t columns, std::int64_t rows, Point offset)
    {
        if (columns == 0 || rows == 0) return;
        for (const std::int64_t x : {std::int64_t{0}, std::max<std::int64_t>(0, columns - 2), columns - 1,
                                     std::min<std::int64_t>(1, columns - 1)}) {
            for (const std::int64_t y :
                 {std::int64_t{0}, std::max<std::int64_t>(0, rows - 2), rows - 1, std::min<std::int64_t>(1, rows - 1)})
                cover(
                    m_grid.footprint(static_cast<std::int32_t>(column + x), static_cast<std::int32_t>(row + y), offset)
                        .box);
        }
    }

    void readGroup(const TiledNode& group, const LayerContext& outer)
    {
        if (outer.depth > limits::nesting)
            group.fail("groups are nested deeper than the limit of " + std::to_string(limits::nesting));
        for (const TiledNode& node : group.children(nullptr, "layers")) {
            const std::string kind = node.kind();
            const bool hasTiles = kind == "layer" || kind == "tilelayer";
            if (kind == "imagelayer") m_totals.imageLayers.push_back(node.text("name"));
            if (!hasTiles && kind != "objectgroup" && kind != "group") continue;
            const std::optional<bool> saysSolid = Properties(node).saysSolid();
            const LayerContext layer{node.text("name"),
                                     {outer.offset.x + node.number("offsetx"), outer.offset.y + node.number("offsety")},
                                     outer.visible && node.flag("visible", true),
                                     saysSolid ? saysSolid : outer.saysSolid,
                                     outer.depth + 1};
            if (node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1)
                m_totals.parallaxLayers.push_back(layer.name);
            if (hasTiles) readTiles(node, layer);
            if (kind == "group") readGroup(node, layer);
            if (kind != "objectgroup") continue;
            for (const TiledNode& object : node.children("object", "objects")) readObject(object, layer);
        }
    }

    void readTiles(const TiledNode& node, const LayerContext& facts)
    {
        const auto palette = std::make_shared<Palette>(Palette{m_library.tilesets(), m_grid, facts.offset});
        const auto narrow = [](Point point) { return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)}; };
        Map::CellLayer layer{facts.name, narrow(facts.offset), narrow(m_grid.tileSize())};
        layer.shapesOf = [palette](const Map::Cell& cell) {
            const Tileset::Tile& tile = *palette->stamps[cell.tile].tile;
            return tile.shapes.empty() ? std::vector<MapPiece>() : shapesPlacedBy(tile, palette->placementOf(cell));
        };
        if (m_grid.orientation() != Orientation::Orthogonal)
            layer.footprintOf = [palette](const Map::Cell& cell) {
                return palette->grid.footprint(cell.column, cell.row, palette->offset);
            };

        const std::optional<TiledNode> data = node.json() ? node : node.child("data");
        const std::vector<TiledNode> chunks = data ? data->children("chunk", "chunks") : std::vector<TiledNode>();
        for (const TiledNode& chunk : chunks) readCells(*data, chunk, chunk, facts, *palette, layer);
        if (chunks.empty() && !m_infinite) {
            if (!data) node.fail("the layer " + inQuotes(facts.name) + " has no data");
            readCells(*data, *data, node, facts, *palette, layer);
        }
        if (!facts.visible) m_totals.hidden += layer.cells.size();
        m_map.cellLayers.push_back(std::move(layer));
    }

    void readCells(const TiledNode& format, const TiledNode& holder, const TiledNode& extent, const LayerContext& facts,
                   Palette& palette, Map::CellLayer& layer)
    {
        const std::int64_t left = extent.integer("x", -furthestCell, furthestCell, 0);
        const std::int64_t top = extent.integer("y", -furthestCell, furthestCell, 0);
        const std::int64_t columns = extent.integer("width", 0, furthestCell);
        const std::int64_t rows = extent.integer("height", 0, furthestCell);
        m_totals.cellPlaces += static_cast<std::size_t>(columns * rows);
        if (m_totals.cellPlaces > limits::fileBytes / sizeof(Gid))
            extent.fail(fmt::format("with the layer {} the map would be larger than the limit of {} MB when unpacked",
                                    inQuotes(facts.name), limits::fileBytes >> 20U));
        const std::vector<Gid> gids =
            readTileData(format, holder, static_cast<std::size_t>(columns), static_cast<std::size_t>(rows), facts.name);
        m_totals.cells +=
            static_cast<std::size_t>(std::ranges::count_if(gids, [](Gid gid) { return gid.number() != 0; }));
        if (m_totals.cells > Map::mostCells)
            extent.fail("the map has more than the limit of " + counted(Map::mostCells, "tile"));
        for (std::int64_t place = 0; place < columns * rows; ++place) {
            const Gid gid = gids[static_cast<std::size_t>(place)];
            if (gid.number() == 0) continue;
            const auto [known, isNew] = palette.byGid.try_emplace(gid.bits, palette.stamps.size());
            if (isNew) palette.stamps.push_back(stampOf(m_gidMap.find(gid, holder).value(), facts));
            const Palette::Stamp& stamp = palette.stamps[known->second];
            const Map::Cell cell{static_cast<std::int32_t>(left + place % columns),
                                 static_cast<std::int32_t>(top + place / columns), stamp.kind, known->second};
            layer.cells.push_back(cell);
            ++m_map.kinds[cell.kind].count;
            if (facts.visible) draw(*stamp.tile, palette.placementOf(cell));
        }
        if (m_infinite) coverCells(left, top, columns, rows, facts.offset);
    }

    Palette::Stamp stampOf(const TileRef& reference, const LayerContext& layer)
    {
        Tileset::Tile& tile = (*reference.tileset)[reference.id];
        const std::optional<bool> saysSolid = tile.properties.saysSolid();
        const std::string mark =
            saysSolid ? (*saysSolid ? "marked solid" : "marked not solid") : (tile.shapes.empty() ? "" : "with shapes");
        const std::string layerType = layer.name.empty() ? "tiles" : layer.name;
        KindChoice usual{layer.name, tile.className + (mark.empty() || tile.className.empty() ? "" : ", ") + mark, true,
                         MapRole::Skipped, tile.className.empty() ? layerType : tile.className};
        // In a top-down map, the player walks over the ground and does not collide with it.
        const bool underfoot = m_map.seenFromAbove && nameSuggestsFloor(layer.name);
        const bool marked = saysSolid || !tile.shapes.empty() || layer.saysSolid || underfoot;
        if (saysSolid.value_or(layer.saysSolid.value_or(!tile.shapes.empty() ||
                                                        (nameSuggestsSolid(layer.name) && !underfoot) ||
                                                        nameSuggestsSolid(tile.className))))
            usual.role = MapRole::Solid;
        const bool sensed = nameSuggestsPassable(usual.type) && !nameSuggestsScenery(usual.type);
        if (sensed && saysSolid != true && layer.saysSolid != true) usual.role = MapRole::Passable;
        const std::size_t before = m_map.kinds.size();
        const std::uint32_t kind = m_map.kindOf({usual});
        if (m_map.kinds.size() > before && !marked && usual.role == MapRole::Skipped &&
            !nameSuggestsScenery(layer.name))
            m_totals.unmarkedKinds.push_back(kind);
        const Point size = reference.tileset->fitsTilesToGrid() ? m_grid.tileSize() : tile.size;
        return {&tile,
                reference.tileset->placement(tile, reference.gid, size, m_grid.orientation() == Orientation::Hexagonal),
                kind};
    }

    void readObject(const TiledNode& node, const LayerContext& layer)
    {
        const TiledObject object = m_library.readObject(node, m_gidMap);
        const std::int64_t id = node.integer("id", 0, std::int64_t{1} << 32U, 0);
        if (object.form == TiledObject::Form::Text) return void(++m_totals.texts);
        if (m_map.entities.size() >= limits::objects)
            node.fail("the map has more than the limit of " + counted(limits::objects, "object"));
        const bool visible = layer.visible && object.visible;
        if (!visible) ++m_totals.hidden;

        Map::Entity entity{kindOf(object, layer), {}, {layer.name, id, object.properties.asJson()}, object.name};
        if (!object.tile) {
            entity.piece =
                object.shape().placedBy(Affine::translation(layer.offset) * object.placement(m_grid.projection()));
        } else {
            // A tile object is drawn upright in every projection.
            Tileset& tileset = *object.tile->tileset;
            Tileset::Tile& tile = tileset[object.tile->id];
            const Point anchor = tileset.alignment(m_grid.orientation() == Orientation::Isometric);
            const Affine placement =
                Affine::translation(Affine::translation(layer.offset)(m_grid.projection()(object.position))) *
                Affine::rotation(object.rotation) *
                Affine::translation({-anchor.x * object.size.x, (1 - anchor.y) * object.size.y}) *
                tileset.placement(tile, object.tile->gid, object.size, false);
            entity.piece =
                MapShape::rectangle(tile.size.x > 0 && tile.size.y > 0 ? tile.size : object.size).placedBy(placement);
            entity.tileShapes = shapesPlacedBy(tile, placement);
            if (visible) draw(tile, placement);
        }
        if (m_infinite) cover(entity.piece.box);
        ++m_map.kinds[entity.kind].count;
        m_map.entities.push_back(std::move(entity));
    }

    std::uint32_t kindOf(const TiledObject& object, const LayerContext& layer)
    {
        const std::string name = object.className.empty() && isPlayerName(object.name) ? object.name : object.className;
        const std::optional<bool> saysSolid = object.properties.saysSolid();
        const bool usuallySolid = layer.saysSolid.value_or(
            nameSuggestsSolid(name) || (nameSuggestsSolid(layer.name) && !nameSuggestsPassable(name)));
        const bool solid = saysSolid.value_or(usuallySolid) && !isPlayerName(name);
        const std::string mark =
            solid == usuallySolid || isPlayerName(name) ? "" : (solid ? "marked solid" : "marked not solid");
        std::string type = name.empty() ? (layer.name.empty() ? "objects" : layer.name) : name;
        // Solid and non-solid objects that have no class need different types, or the matrix would treat them alike.
        if (name.empty() && !mark.empty()) type += solid ? " solid" : " not solid";
        return m_map.kindOf({{layer.name, name + (mark.empty() || name.empty() ? "" : ", ") + mark, false,
                              solid ? MapRole::Solid : MapRole::Passable, type}});
    }

    void draw(Tileset::Tile& tile, const Affine& placement)
    {
        Art& art = *m_map.art;
        if (tile.image.empty() || art.tiles.size() >= limits::objects) return;
        if (!tile.sprite) {
            tile.sprite = art.sprites.size();
            art.sprites.push_back(
                {tile.image, MapShape::rectangle(tile.size).placedBy(Affine::translation(tile.inImage)).box});
        }
        art.tiles.push_back({*tile.sprite, placement});
    }

    TiledGrid m_grid;
    GidMap m_gidMap;
    TiledLibrary& m_library;
    TiledTotals& m_totals;
    Map& m_map;
    bool m_infinite;
};

}  // namespace

void readTiledLayers(const TiledNode& root, Point offset, TiledLibrary& library, TiledTotals& totals, Map& map)
{
    TiledLayerReader(root, library, totals, map).read(root, offset);
}

}  // namespace broadscope
