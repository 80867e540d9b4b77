#pragma once

#include "core/formats/map/map_shape.h"

#include <filesystem>

namespace broadscope {

/// A map's tile graphics: which part of which image is drawn where. It holds only the images' paths.
struct Art {
    struct Sprite {
        std::filesystem::path image;
        Box part;
    };

    struct Tile {
        std::size_t sprite = 0;
        Affine place;  ///< Transforms from the sprite's coordinates to the world's.
    };

    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  ///< In drawing order, bottom layer first.
};

}  // namespace broadscope
