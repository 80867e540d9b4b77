#pragma once

#include "core/formats/tiled/tiled_library.h"

namespace broadscope {

/// What the maps of one file or one world have come to so far.
struct TiledTotals {
    std::size_t cellPlaces = 0;  ///< Empty ones too.
    std::size_t cells = 0;
    std::size_t texts = 0;
    std::size_t hidden = 0;
    std::vector<std::string> imageLayers;
    std::vector<std::string> parallaxLayers;
    std::vector<std::uint32_t> unmarkedKinds;  ///< Tiles of which the map does not say whether they are solid.
    std::optional<Box> bounds;
};

/// Adds one map's layers, shifted by `offset`. Throws `InputError`.
void readTiledLayers(const TiledNode& root, Point offset, TiledLibrary& library, TiledTotals& totals, Map& map);

}  // namespace broadscope
