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

/// An object with whatever its template says filled in.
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

    /// Takes what the node has, and leaves the rest. The tile is the caller's to look up.
    void overrideWith(const TiledNode& node);

    /// From its position.
    [[nodiscard]] MapShape shape() const;

    /// From its position to the screen, given the map's projection. It turns on the screen, after projection.
    [[nodiscard]] Affine placement(const Affine& projection) const;
};

/// "class", or in other versions "type".
std::string classOf(const TiledNode& node);

}  // namespace broadscope
