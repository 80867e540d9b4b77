#pragma once

#include "core/formats/godot/godot_shapes.h"
#include "core/formats/godot/scene_tree.h"

namespace broadscope {

/// One layer of a tile map, in a form that Godot 3 and 4 share.
struct GodotTileLayer {
    /// A tile as it is painted, with its flips. Its transforms are about the cell's anchor.
    struct Stamp {
        std::string tileset;
        std::uint32_t id = 0;
        std::string name;
        std::optional<Art::Sprite> sprite;
        Affine spritePlace;
        std::vector<GodotShape> shapes;
        LayerAndMask filter;
        const GodotValue* scene = nullptr;  ///< Set if the tile is a scene.
    };

    struct Cell {
        std::int32_t column = 0;
        std::int32_t row = 0;
        std::uint32_t stamp = 0;
    };

    std::string name;
    bool isSquare = true;  ///< False if its cells are diamonds or hexagons, or every other row is shifted.
    Point cellSize;
    Point cornerFromAnchor;  ///< Where the top-left corner of a cell's bounds is.
    std::function<Point(std::int32_t column, std::int32_t row)> anchorOf;
    std::vector<Stamp> stamps;
    std::vector<Cell> cells;
};

/// These return the layers of a TileMap or TileMapLayer node. They throw `InputError`.
std::vector<GodotTileLayer> tileLayersOfGodot3(const SceneNode& node, GodotProject& project);
std::vector<GodotTileLayer> tileLayersOfGodot4(const SceneNode& node, GodotProject& project);

/// Returns the 32 bits of a number in a packed array, which Godot writes with a sign.
inline std::uint32_t bitsOfPacked(double number)
{
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

}  // namespace broadscope
