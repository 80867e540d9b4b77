#pragma once

#include "core/formats/tiled/tiled_file.h"

namespace broadscope {

/// Tiled's global tile id: a tile's number in a map, with flip flags in the top four bits.
struct Gid {
    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t number() const { return bits & 0x0fffffffU; }
    [[nodiscard]] bool flippedAcross() const { return (bits & 0x80000000U) != 0; }
    [[nodiscard]] bool flippedDown() const { return (bits & 0x40000000U) != 0; }
    /// Returns true if x and y are swapped. On a hexagonal map, this flag means a rotation by 60 degrees instead.
    [[nodiscard]] bool flippedDiagonally() const { return (bits & 0x20000000U) != 0; }
    [[nodiscard]] bool turnedBy120() const { return (bits & 0x10000000U) != 0; }
};

/// Returns the cells of a layer or a chunk, row by row. `format` gives the encoding and compression, and `holder` has
/// the data.
std::vector<Gid> readTileData(const TiledNode& format, const TiledNode& holder, std::size_t columns, std::size_t rows,
                              const std::string& layerName);

}  // namespace broadscope
