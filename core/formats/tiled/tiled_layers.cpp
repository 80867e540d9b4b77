#include "core/formats/tiled/tiled_layers.h"

#include "core/base/text.h"
#include "core/formats/map/vocabulary.h"
#include "core/formats/tiled/tiled_grid.h"
#include "core/formats/tiled/tiled_kinds.h"
#include "core/formats/tiled/tiled_links.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

using Orientation = TiledGrid::Orientation;
constexpr std::int64_t furthestCell = 100'000'000;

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
          m_infinite(root.flag("infinite", false)), m_kinds(map), m_links(map, root.path())
    {}

    void read(const TiledNode& root, Point offset)
    {
        m_map.seenFromAbove = m_grid.orientation() != Orientation::Orthogonal;
        if (!m_infinite)
            coverCells(0, 0, root.integer("width", 0, furthestCell, 0), root.integer("height", 0, furthestCell, 0),
                       offset);
        m_map.tileSize =
            static_cast<float>(std::clamp(std::min(m_grid.tileSize().x, m_grid.tileSize().y), 1.0, 4096.0));
        m_map.art->background = tiledColour(root.text("backgroundcolor"));
        m_map.art->parallaxOrigin =
            (offset + Point{root.number("parallaxoriginx"), root.number("parallaxoriginy")}).rounded();
        for (const std::string& view : Properties(root).valuesAbout({"view", "perspective"})) {
            if (mentions(view, {"top", "topdown", "side"}))
                m_map.statedView = mentions(view, {"side"}) ? MapView::Side : MapView::Top;
        }
        readGroup(root, {.offset = offset});
        m_links.linkPatrols();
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

    void readGroup(const TiledNode& group, const TiledLayer& outer)
    {
        if (outer.depth > limits::nesting)
            group.fail("groups are nested deeper than the limit of " + std::to_string(limits::nesting));
        for (const TiledNode& node : group.children(nullptr, "layers")) {
            const std::string kind = node.kind();
            const bool hasTiles = kind == "layer" || kind == "tilelayer";
            if (!hasTiles && kind != "objectgroup" && kind != "group" && kind != "imagelayer") continue;
            const TiledLayer layer = outer.enter(node);
            if (kind == "group") {
                readGroup(node, layer);
                continue;
            }
            m_artLayer = m_map.art->addLayer(layer.look);
            if (hasTiles) readTiles(node, layer);
            if (kind == "objectgroup") readObjects(node, layer);
            if (kind == "imagelayer" && layer.visible) drawImageLayer(node, layer);
        }
    }

    void drawImageLayer(const TiledNode& node, const TiledLayer& layer)
    {
        const TiledImage image = imageOf(node);
        if (image.path.empty()) return;
        Art& art = *m_map.art;
        const std::size_t sprite = art.addSprite({.image = image.path, .transparent = image.transparent});
        const Vec2 extent = m_totals.bounds.value_or(Box()).size();
        // A repeating image is drawn past both ends of the map, since parallax shifts it.
        const auto copiesAlong = [&](const char* key, double size, float length) {
            return node.flag(key, false) && size >= 1 ? static_cast<int>(std::min(std::ceil(length / size), 24.0)) : 0;
        };
        const int across = copiesAlong("repeatx", image.size.x, extent.x);
        const int down = copiesAlong("repeaty", image.size.y, extent.y);
        for (int row = -down; row <= down && art.tiles.size() < limits::objects; ++row) {
            for (int column = -across; column <= across; ++column)
                art.tiles.push_back(
                    {sprite, Affine::translation(layer.offset + Point{column * image.size.x, row * image.size.y}),
                     m_artLayer});
        }
    }

    void readObjects(const TiledNode& group, const TiledLayer& layer)
    {
        std::vector<Art::Tile>& tiles = m_map.art->tiles;
        std::vector<std::pair<double, Art::Tile>> drawn;
        for (const TiledNode& object : group.children("object", "objects")) {
            const std::size_t before = tiles.size();
            readObject(object, layer);
            if (tiles.size() > before) drawn.emplace_back(object.number("y"), tiles.back());
        }
        // Unless the layer says otherwise, Tiled draws the lowest object last.
        if (group.text("draworder") == "index") return;
        std::ranges::stable_sort(drawn, {}, &std::pair<double, Art::Tile>::first);
        std::ranges::transform(drawn, tiles.end() - std::ssize(drawn), &std::pair<double, Art::Tile>::second);
    }

    void readTiles(const TiledNode& node, const TiledLayer& facts)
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

    void readCells(const TiledNode& format, const TiledNode& holder, const TiledNode& extent, const TiledLayer& facts,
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
            if (isNew) {
                const TileRef reference = m_gidMap.find(gid, holder).value();
                palette.stamps.push_back(stampOf(reference, facts));
                layer.tiles.push_back(indexOfTile(reference));
            }
            const Palette::Stamp& stamp = palette.stamps[known->second];
            const Map::Cell cell{static_cast<std::int32_t>(left + place % columns),
                                 static_cast<std::int32_t>(top + place / columns), stamp.kind, known->second};
            layer.cells.push_back(cell);
            ++m_map.kinds[cell.kind].count;
            if (facts.visible) draw(*stamp.tile, palette.placementOf(cell));
        }
        if (m_infinite) coverCells(left, top, columns, rows, facts.offset);
    }

    Palette::Stamp stampOf(const TileRef& reference, const TiledLayer& layer)
    {
        Tileset::Tile& tile = (*reference.tileset)[reference.id];
        const Point size = reference.tileset->fitsTilesToGrid() ? m_grid.tileSize() : tile.size;
        return {&tile,
                reference.tileset->placement(tile, reference.gid, size, m_grid.orientation() == Orientation::Hexagonal),
                m_kinds.of(tile, layer)};
    }

    std::uint32_t indexOfTile(const TileRef& reference)
    {
        Tileset::Tile& tile = (*reference.tileset)[reference.id];
        if (!tile.sprite && !tile.image.empty()) {
            const Box part = MapShape::rectangle(tile.size).placedBy(Affine::translation(tile.inImage)).box;
            tile.sprite = m_map.art->addSprite({tile.image, part, tile.transparent});
        }
        return m_map.tileOf({reference.tileset->name(), reference.id, tile.sprite});
    }

    void readObject(const TiledNode& node, const TiledLayer& layer)
    {
        const TiledObject object = m_library.readObject(node, m_gidMap);
        const std::int64_t id = node.integer("id", 0, std::int64_t{1} << 32U, 0);
        if (object.form == TiledObject::Form::Text) return void(++m_totals.texts);
        if (m_map.entities.size() >= limits::objects)
            node.fail("the map has more than the limit of " + counted(limits::objects, "object"));
        const bool visible = layer.visible && object.visible;
        if (!visible) ++m_totals.hidden;

        Map::Entity entity{.source = {layer.name, id, object.properties.asJson(), m_links.destinationOf(object)},
                           .name = object.name};
        const Affine ofShape = Affine::translation(layer.offset) * object.placement(m_grid.projection());
        if (!object.tile) {
            entity.piece = object.shape().placedBy(ofShape);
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
            entity.tile = indexOfTile(*object.tile);
            if (visible && tile.sprite) entity.artOwner = m_map.art->addOwner();
            if (visible) draw(tile, placement, entity.artOwner);
        }
        if (m_infinite) cover(entity.piece.box);
        entity.kind = m_kinds.of(object, entity, layer);
        ++m_map.kinds[entity.kind].count;
        m_map.entities.push_back(std::move(entity));
        m_links.noteObject(object, id, ofShape);
    }

    void draw(const Tileset::Tile& tile, const Affine& placement, std::optional<std::uint32_t> owner = {})
    {
        Art& art = *m_map.art;
        if (tile.sprite && art.tiles.size() < limits::objects)
            art.tiles.push_back({*tile.sprite, placement, m_artLayer, owner});
    }

    TiledGrid m_grid;
    GidMap m_gidMap;
    TiledLibrary& m_library;
    TiledTotals& m_totals;
    Map& m_map;
    bool m_infinite;
    TiledKinds m_kinds;
    TiledLinks m_links;
    std::uint32_t m_artLayer = 0;
};

}  // namespace

void readTiledLayers(const TiledNode& root, Point offset, TiledLibrary& library, TiledTotals& totals, Map& map)
{
    TiledLayerReader(root, library, totals, map).read(root, offset);
}

}  // namespace broadscope
