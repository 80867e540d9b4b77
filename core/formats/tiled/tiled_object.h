#pragma once

#include "core/formats/map/map_shape.h"
#include "core/formats/tiled/properties.h"
#include "core/formats/tiled/tile_data.h"

namespace broadscope {

class Tileset;

struct TileRef {
    Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    Gid gid;
};

/// A Tiled object, including the values that it inherits from its template.
struct TiledObject {
    enum class Form : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

    std::string name;
    std::string className;
    Point position;
    Point size;
    double rotation = 0;
    bool visible = true;
    Form form = Form::Rectangle;
    std::vector<Point> points;
    std::optional<TileRef> tile;
    Properties properties;

    /// Overrides the values that the node sets, and keeps the rest. The caller must look up the tile.
    void overrideWith(const TiledNode& node);

    /// Returns the object's shape, relative to its position.
    [[nodiscard]] MapShape shape() const;

    /// Returns the transform from the object's coordinates to the screen. Rotation is applied after the map's
    /// projection.
    [[nodiscard]] Affine placement(const Affine& projection) const;
};

/// Returns a node's class, which some versions of Tiled call "class" and others "type".
std::string classOf(const TiledNode& node);

}  // namespace broadscope
