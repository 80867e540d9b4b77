#pragma once

#include "core/formats/map/map_shape.h"
#include "core/level/level_object.h"
#include "core/level/type_def.h"

#include <filesystem>

namespace broadscope {

/// A map's graphics: which part of which image is drawn where. It holds only the images' paths.
struct Art {
    struct Sprite {
        std::filesystem::path image;
        Box part;                           ///< With no size, it is the whole image.
        std::optional<Colour> transparent;  ///< Pixels of this colour are left out.
        /// The part is cut into this many columns and rows, and only one frame is drawn.
        std::uint32_t columns = 1;
        std::uint32_t rows = 1;
        std::uint32_t frame = 0;
        bool centred = false;  ///< The sprite's origin is its middle, and not its top-left corner.
    };

    struct Layer {
        std::string name;
        float opacity = 1;
        std::optional<Colour> tint;
        Vec2 parallax{1, 1};  ///< How fast it scrolls with the view.
    };

    struct Tile {
        std::size_t sprite = 0;
        Affine place;  ///< Transforms from the sprite's coordinates to the world's.
        std::uint32_t layer = 0;
        std::optional<std::uint32_t> owner;  ///< An index into `owners`, if it is the sprite of an object.
        float opacity = 1;
    };

    /// An object as the map places it. Its sprites move by as much as it has moved from there.
    struct Owner {
        std::optional<Source> source;  ///< Nothing if the object was left out of the level. Its sprites then stay.
        Box box;
        std::optional<shapes::Pose> pose;  ///< Of a true shape.
    };

    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  ///< In drawing order, bottom layer first.
    std::vector<Layer> layers;
    std::vector<Owner> owners;
    std::optional<Colour> background;
    Vec2 parallaxOrigin;  ///< No layer is shifted while this point is in the middle of the view.

    /// Each of these adds one, and returns its index.
    std::uint32_t addLayer(Layer layer)
    {
        layers.push_back(std::move(layer));
        return static_cast<std::uint32_t>(layers.size() - 1);
    }
    std::uint32_t addOwner()
    {
        owners.emplace_back();
        return static_cast<std::uint32_t>(owners.size() - 1);
    }
    std::size_t addSprite(Sprite sprite)
    {
        sprites.push_back(std::move(sprite));
        return sprites.size() - 1;
    }
};

}  // namespace broadscope
