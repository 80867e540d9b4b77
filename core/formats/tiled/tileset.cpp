#include "core/formats/tiled/tileset.h"

#include "core/base/text.h"
#include "core/formats/files.h"

namespace broadscope {
namespace {

constexpr std::int64_t largestTileId = 0x0fffffff;

std::optional<Point> alignmentNamed(const std::string& name)
{
    if (name.empty() || name == "unspecified") return std::nullopt;
    return Point{name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5),
                 name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

}  // namespace

TiledImage imageOf(const TiledNode& owner)
{
    const std::optional<TiledNode> image = owner.json() ? owner : owner.child("image");
    if (!image) return {};
    const auto key = [&](const char* inJson, const char* inXml) { return owner.json() ? inJson : inXml; };
    const std::string source = image->text(key("image", "source"));
    return {source.empty() ? std::filesystem::path() : resolveBeside(owner.path(), source),
            {image->number(key("imagewidth", "width")), image->number(key("imageheight", "height"))},
            tiledColour(image->text(key("transparentcolor", "trans")))};
}

std::optional<Colour> tiledColour(const std::string& text)
{
    constexpr std::size_t digits = 6;
    return text.size() < digits ? std::nullopt : Colour::fromText('#' + text.substr(text.size() - digits));
}

Tileset::Tileset(const TiledNode& node, const ObjectReader& readObject)
    : m_name(node.text("name")), m_tileSize{node.number("tilewidth"), node.number("tileheight")},
      m_alignment(alignmentNamed(node.text("objectalignment"))),
      m_fitsTilesToGrid(node.text("tilerendersize") == "grid"),
      m_keepsAspect(node.text("fillmode") == "preserve-aspect-fit"), m_margin(node.number("margin")),
      m_spacing(node.number("spacing"))
{
    if (!node.has("tilewidth")) node.fail("is not a tileset: it has no tilewidth");
    if (const auto offset = node.child("tileoffset")) m_offset = {offset->number("x"), offset->number("y")};
    if (const auto grid = node.child("grid"); grid && grid->text("orientation") == "isometric")
        m_isometricGrid = {grid->number("width", 1), std::max(1.0, grid->number("height"))};
    readImage(node);

    // Before Tiled 1.2, JSON listed tiles and their properties under their ids.
    const auto forEachKeyed = [&](const char* key, const auto& visit) {
        const std::optional<TiledNode> list = node.child(key);
        if (!list || !list->json() || !list->json()->isObject()) return false;
        for (const auto& [name, value] : list->json()->members()) {
            const std::optional<double> id = numberIn(name);
            if (!id || *id < 0 || *id > largestTileId) value.fail(inQuotes(name) + " is not a tile's id");
            visit(static_cast<std::uint32_t>(*id), value);
        }
        return true;
    };
    if (!forEachKeyed("tiles",
                      [&](std::uint32_t id, const Field& tile) { readTile(id, node.nodeOf(tile), readObject); })) {
        for (const TiledNode& tile : node.children("tile", "tiles"))
            readTile(static_cast<std::uint32_t>(tile.integer("id", 0, largestTileId)), tile, readObject);
    }
    forEachKeyed("tileproperties", [&](std::uint32_t id, const Field& members) {
        (*this)[id].properties = Properties::ofMembers(members);
    });
}

Tileset::Tile& Tileset::operator[](std::uint32_t id)
{
    const auto [found, isNew] = m_tiles.try_emplace(id);
    Tile& tile = found->second;
    if (!isNew) return tile;
    tile.size = m_tileSize;
    if (m_columns == 0) return tile;
    const std::uint32_t row = id / m_columns;
    tile.image = m_image.path;
    tile.transparent = m_image.transparent;
    tile.inImage = {m_margin + (id % m_columns) * (m_tileSize.x + m_spacing),
                    m_margin + row * (m_tileSize.y + m_spacing)};
    return tile;
}

Affine Tileset::placement(const Tile& tile, Gid gid, Point size, bool hexagonal) const
{
    Point scale{tile.size.x > 0 ? size.x / tile.size.x : 1, tile.size.y > 0 ? size.y / tile.size.y : 1};
    if (m_keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Point centre{m_offset.x * scale.x + size.x / 2, m_offset.y * scale.y - size.y / 2};
    Affine flips = Affine::scale(gid.flippedAcross() ? -1 : 1, gid.flippedDown() ? -1 : 1);
    if (hexagonal) {
        flips = Affine::rotation((gid.flippedDiagonally() ? 60 : 0) + (gid.turnedBy120() ? 120 : 0)) * flips;
    } else if (gid.flippedDiagonally()) {
        // A diagonal flip swaps the tile's width and height, and keeps its bottom-left corner in place.
        flips = flips * Affine{{0, 1}, {1, 0}, {}};
        centre = {centre.x + (size.y - size.x) / 2, centre.y + (size.y - size.x) / 2};
    }
    return Affine::translation(centre) * flips * Affine::scale(scale.x, scale.y) *
           Affine::translation({-tile.size.x / 2, -tile.size.y / 2});
}

void Tileset::readImage(const TiledNode& node)
{
    const TiledImage image = imageOf(node);
    if (image.path.empty()) return;
    m_image = image;
    const double pitch = m_tileSize.x + m_spacing;
    const double fitting = pitch >= 1 ? std::floor((image.size.x - m_margin + m_spacing) / pitch) : 0;
    m_columns = static_cast<std::uint32_t>(
        std::clamp(node.number("columns", fitting), 0.0, static_cast<double>(largestTileId)));
}

void Tileset::readTile(std::uint32_t id, const TiledNode& node, const ObjectReader& readObject)
{
    Tile& tile = (*this)[id];
    tile.className = classOf(node);
    tile.properties = Properties(node);
    if (const TiledImage image = imageOf(node); !image.path.empty()) {
        tile.image = image.path;
        tile.transparent = image.transparent;
        tile.inImage = {node.number("x"), node.number("y")};
        const Point whole = image.size.x > 0 && image.size.y > 0 ? image.size : m_tileSize;
        tile.size = {node.number("width", whole.x), node.number("height", whole.y)};
    }
    if (const auto group = node.child("objectgroup")) readShapes(tile, *group, readObject);
}

void Tileset::readShapes(Tile& tile, const TiledNode& group, const ObjectReader& readObject) const
{
    Affine projection;
    // With an isometric grid, shapes lie on a diamond at the bottom of the image. Tiled truncates half its width.
    if (const auto grid = m_isometricGrid)
        projection = {{grid->x / grid->y / 2, 0.5},
                      {-grid->x / grid->y / 2, 0.5},
                      {std::trunc(grid->x / 2), tile.size.y - grid->y}};
    for (const TiledNode& node : group.children("object", "objects")) {
        const TiledObject shape = readObject(node);
        tile.shapes.emplace_back(shape.shape(), shape.placement(projection));
    }
}

}  // namespace broadscope
