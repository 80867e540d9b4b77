#include "core/formats/map/merge_cells.h"

#include <tuple>

namespace broadscope {

std::vector<CellBlock> mergeCells(std::vector<Map::Cell> cells)
{
    std::ranges::sort(cells, {}, [](const Map::Cell& cell) { return std::tuple(cell.row, cell.column); });
    std::vector<CellBlock> blocks;
    std::map<std::int32_t, std::size_t> lastBlockAtColumn;
    for (std::size_t next = 0; next < cells.size();) {
        CellBlock run{cells[next]};
        const auto continuesRun = [&](const Map::Cell& cell) {
            return cell.row == run.first.row && cell.column == run.first.column + run.columns &&
                   cell.kind == run.first.kind;
        };
        for (++next; next < cells.size() && continuesRun(cells[next]); ++next) ++run.columns;

        const auto above = lastBlockAtColumn.find(run.first.column);
        CellBlock* block = above != lastBlockAtColumn.end() ? &blocks[above->second] : nullptr;
        if (block != nullptr && block->first.row + block->rows == run.first.row && block->columns == run.columns &&
            block->first.kind == run.first.kind) {
            ++block->rows;
        } else {
            lastBlockAtColumn[run.first.column] = blocks.size();
            blocks.push_back(run);
        }
    }
    return blocks;
}

}  // namespace broadscope
