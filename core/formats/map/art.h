#pragma once

#include "core/formats/map/map_shape.h"

#include <filesystem>

namespace broadscope {

/// Where a map draws its tiles. It names the images, and does not open them.
struct Art {
    struct Sprite {
        std::filesystem::path image;
        Box part;
    };

    struct Tile {
        std::size_t sprite = 0;
        Affine place;  ///< From the sprite's top-left corner to the world.
    };

    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  ///< From the bottom up.
};

}  // namespace broadscope
