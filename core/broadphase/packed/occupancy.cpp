#include "core/broadphase/packed/occupancy.h"

namespace broadscope::packed {

void Occupancy::mark(std::span<const Bounds> boxes, float small)
{
    m_small = small;
    float sides = 0;
    for (const Bounds& box : boxes) sides += box.right - box.left + box.bottom - box.top + 2 * small;
    // About three cells to the side of a marked box.
    m_perPixel = 6 * static_cast<float>(boxes.size()) / std::max(sides, 1e-6F);
    constexpr double cellsPerBox = 200;
    constexpr std::uint32_t longestSide = 4096;
    m_side = std::min(
        longestSide,
        std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(cellsPerBox * static_cast<double>(boxes.size()))) + 8));
    m_mask = m_side * m_side - 1;
    const std::size_t words = (m_mask + 1) / bitsAtOnce;
    const std::span cells(roomFor(m_cells, words), words);
    std::ranges::fill(cells, 0);

    std::uint64_t marked = 0;
    for (const Bounds& box : boxes) {
        const Steps first = stepsAt({box.left - small, box.top - small});
        const Steps extent = stepsAt({box.right, box.bottom}) - first;
        const std::uint64_t columns = (extent & 0xffffffffU) + 1;
        const std::uint64_t rows = (extent >> 32U) + 1;
        marked += columns * rows;
        const bool tooFarOut = (std::min(box.left, box.top) - small) * m_perPixel + stepMaker <= 0;
        // Boxes that cover the map over again leave nothing to learn from it.
        if (tooFarOut || marked > m_mask) return static_cast<void>(std::ranges::fill(cells, ~Bits{0}));
        for (std::uint64_t row = 0; row < rows; ++row) {
            for (std::uint64_t column = 0; column < columns;) {
                const std::uint32_t cell = cellAt(first + (row << 32U) + column);
                const std::uint64_t count = std::min<std::uint64_t>(columns - column, bitsAtOnce - cell % bitsAtOnce);
                cells[cell / bitsAtOnce] |= ~Bits{0} >> (bitsAtOnce - count) << cell % bitsAtOnce;
                column += count;
            }
        }
    }
}

Bits Occupancy::mayOverlapAmong(std::span<const Slot> slots, const Object* objects) const
{
    // One vector multiplication and one addition turn a box into its steps, and its sides into what they lack of
    // `m_small`.
    using Four = std::array<float, 4>;
    const Four factors{m_perPixel, m_perPixel, -1, -1};
    const Four terms{stepMaker, stepMaker, m_small, m_small};
    std::array<Four, bitsAtOnce> turned;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < slots.size(); ++i) {
        prefetch(objects + slots[i], 2 * bitsAtOnce);
        const auto box = std::bit_cast<Four>(objects[slots[i]].box);
        for (std::size_t part = 0; part < box.size(); ++part) turned[i][part] = box[part] * factors[part] + terms[part];
    }
    Bits found = 0;
#pragma GCC unroll 4
    for (std::size_t i = slots.size(); i > 0; --i) {
        const auto [steps, room] = std::bit_cast<std::array<std::uint64_t, 2>>(turned[i - 1]);
        found = 2 * found + bitIf(((room & bothSigns) | markAt(steps)) != 0, 0);
    }
    return found;
}

}  // namespace broadscope::packed
