#include "core/broadphase/packed/occupancy.h"

namespace broadscope::packed {

void Occupancy::mark(std::span<const Bounds> boxes, float small)
{
    m_small = small;
    float sides = 0;
    for (const Bounds& box : boxes) sides += box.right - box.left + box.bottom - box.top + 2 * small;
    // About two cells to the side of a marked box.
    m_perPixel = 4 * static_cast<float>(boxes.size()) / std::max(sides, 1e-6F);
    constexpr double cellsPerBox = 100;
    constexpr std::uint32_t longestSide = 2048;
    m_side = std::min(
        longestSide,
        std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(cellsPerBox * static_cast<double>(boxes.size()))) + 8));
    m_mask = m_side * m_side - 1;
    const std::span cells(roomFor(m_cells, m_mask + 1), m_mask + 1);
    std::ranges::fill(cells, 0);

    std::uint64_t marked = 0;
    for (const Bounds& box : boxes) {
        const std::uint32_t left = stepAt(box.left - small);
        const std::uint32_t top = stepAt(box.top - small);
        const std::uint32_t columns = stepAt(box.right) - left + 1;
        const std::uint32_t rows = stepAt(box.bottom) - top + 1;
        marked += std::uint64_t{columns} * rows;
        const bool tooFarOut = (std::min(box.left, box.top) - small) * m_perPixel + stepMaker <= 0;
        // Boxes that cover the map over again leave nothing to learn from it.
        if (tooFarOut || marked > cells.size()) return static_cast<void>(std::ranges::fill(cells, 1));
        for (std::uint32_t row = 0; row < rows; ++row) {
            for (std::uint32_t column = 0; column < columns; ++column) cells[cellAt(left + column, top + row)] = 1;
        }
    }
}

}  // namespace broadscope::packed
