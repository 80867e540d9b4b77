#include "core/broadphase/packed/occupancy.h"

namespace broadscope::packed {

void Occupancy::mark(std::span<const Bounds> boxes, Vec2 small)
{
    m_small = small;
    const Vec2 margin = small * 1.0001F;
    float sides = 0;
    for (const Bounds& box : boxes) sides += box.right - box.left + margin.x + box.bottom - box.top + margin.y;
    // About two cells to the side of a marked box.
    m_perPixel = 4 * static_cast<float>(boxes.size()) / std::max(sides, 1e-6F);
    constexpr double cellsPerBox = 100;
    const std::uint32_t side =
        std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(cellsPerBox * static_cast<double>(boxes.size()))) + 8);
    m_mask = side - 1;
    const std::size_t cells = std::size_t{side} * side;
    const std::span words(roomFor(m_bits, cells / 64), cells / 64);
    std::ranges::fill(words, 0);

    std::size_t marked = 0;
    for (const Bounds& box : boxes) {
        const std::uint32_t left = stepAt(box.left - margin.x);
        const std::uint32_t top = stepAt(box.top - margin.y);
        const std::uint32_t columns = std::min(stepAt(box.right) - left, m_mask) + 1;
        const std::uint32_t rows = std::min(stepAt(box.bottom) - top, m_mask) + 1;
        marked += std::size_t{columns} * rows;
        // Boxes that cover the map over again leave nothing to learn from it.
        if (marked > cells) return static_cast<void>(std::ranges::fill(words, ~std::uint64_t{0}));
        for (std::uint32_t row = 0; row < rows; ++row) {
            for (std::uint32_t column = 0; column < columns; ++column) {
                const std::uint32_t cell = cellAt(left + column, top + row);
                words[cell / 64] |= std::uint64_t{1} << (cell % 64);
            }
        }
    }
}

}  // namespace broadscope::packed
