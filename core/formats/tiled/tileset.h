#pragma once

#include "core/formats/map/art.h"
#include "core/formats/tiled/tiled_object.h"

#include <functional>

namespace broadscope {

/// The image of a tileset, a tile or an image layer. Its path is empty if there is none.
struct TiledImage {
    std::filesystem::path path;
    Point size;
    std::optional<Colour> transparent;
};

TiledImage imageOf(const TiledNode& owner);

/// Reads a colour as Tiled writes it: "#aarrggbb", "#rrggbb" or "rrggbb". The alpha is dropped.
std::optional<Colour> tiledColour(const std::string& text);

/// A Tiled tileset: its tiles' images, properties and collision shapes.
class Tileset {
public:
    struct Tile {
        Point size;
        std::string className;
        Properties properties;
        /// Collision shapes, relative to the image's top-left corner.
        std::vector<std::pair<MapShape, Affine>> shapes;
        std::filesystem::path image;
        Point inImage;
        std::optional<Colour> transparent;
        std::optional<std::size_t> sprite;
    };

    using ObjectReader = std::function<TiledObject(const TiledNode&)>;

    Tileset(const TiledNode& node, const ObjectReader& readObject);

    /// Returns the tile with this id, creating it if needed. Most tiles are only a region of the tileset's image.
    Tile& operator[](std::uint32_t id);

    /// Returns the transform from a tile's image to the screen, for a tile drawn at `size` with its bottom-left corner
    /// at the origin.
    [[nodiscard]] Affine placement(const Tile& tile, Gid gid, Point size, bool hexagonal) const;

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] bool fitsTilesToGrid() const { return m_fitsTilesToGrid; }

    /// Returns the point of a tile object that its position refers to, as fractions of its size.
    [[nodiscard]] Point alignment(bool isometric) const { return m_alignment.value_or(Point{isometric ? 0.5 : 0, 1}); }

private:
    void readImage(const TiledNode& node);
    void readTile(std::uint32_t id, const TiledNode& node, const ObjectReader& readObject);
    void readShapes(Tile& tile, const TiledNode& group, const ObjectReader& readObject) const;

    std::string m_name;
    Point m_tileSize;
    Point m_offset;
    std::optional<Point> m_alignment;
    std::optional<Point> m_isometricGrid;
    bool m_fitsTilesToGrid = false;
    bool m_keepsAspect = false;
    TiledImage m_image;
    std::uint32_t m_columns = 0;
    double m_margin = 0;
    double m_spacing = 0;
    std::map<std::uint32_t, Tile> m_tiles;
};

}  // namespace broadscope
