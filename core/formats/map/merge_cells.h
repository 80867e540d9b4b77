#pragma once

#include "core/formats/map/map.h"

namespace broadscope {

struct CellBlock {
    Map::Cell first;
    std::int32_t columns = 1;
    std::int32_t rows = 1;
};

/// Covers exactly the given cells with rectangles of one kind each: runs along the rows, joined with equal runs below.
/// That keeps floors whole, which matters more for play than the fewest boxes would.
std::vector<CellBlock> mergeCells(std::vector<Map::Cell> cells);

}  // namespace broadscope
