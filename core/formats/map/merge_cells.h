#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

/// A rectangle of cells of one kind.
struct CellBlock {
    Map::Cell first;
    std::int32_t columns = 1;
    std::int32_t rows = 1;
};

/// Merges cells into rectangles that cover exactly the same area. It finds runs along each row, and joins each run to
/// equal runs below it. That keeps floors in one piece, which matters more for play than having the fewest boxes.
std::vector<CellBlock> mergeCells(std::vector<Map::Cell> cells);

}  // namespace broadscope
