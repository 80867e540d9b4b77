#pragma once

#include "core/formats/tiled/tiled_library.h"

namespace broadscope {

/// Running totals over all the maps of one file or world, for limits and notes.
struct TiledTotals {
    std::size_t cellPlaces = 0;  ///< The number of cells, including empty ones.
    std::size_t cells = 0;
    std::size_t texts = 0;
    std::size_t hidden = 0;
    std::optional<Box> bounds;
};

/// Adds one Tiled map's layers to `map`, shifted by `offset`. Throws `InputError`.
void readTiledLayers(const TiledNode& root, Point offset, TiledLibrary& library, TiledTotals& totals, Map& map);

}  // namespace broadscope
