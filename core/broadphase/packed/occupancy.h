#pragma once

#include "core/broadphase/packed/entry.h"
#include "core/broadphase/packed/steps.h"

#include <span>

namespace broadscope::packed {

/// A coarse map of where a few boxes are, which tells most queries at once that nothing is near them.
/// The boxes are marked with a margin, so a small querying object has only the cell of its corner to look at.
class Occupancy {
public:
    /// Marks the boxes, for queries by objects with sides up to `small`. A larger object is never ruled out.
    void mark(std::span<const Bounds> boxes, float small);

    [[nodiscard]] bool mayOverlap(const Box& querier) const
    {
        const bool marked = m_cells[cellAt(stepAt(querier.x), stepAt(querier.y))] != 0;
        return std::max(querier.width, querier.height) > m_small || marked;
    }

private:
    /// Returns the cell index on one axis, as `stepOf` does. It is meaningless far below zero, so a box out there marks
    /// the whole map.
    [[nodiscard]] std::uint32_t stepAt(float position) const
    {
        return std::bit_cast<std::uint32_t>(position * m_perPixel + stepMaker);
    }

    /// Returns the place of a cell. The map repeats: each row goes on in the next, and the last in the first.
    [[nodiscard]] std::uint32_t cellAt(std::uint32_t column, std::uint32_t row) const
    {
        return (row * m_side + column) & m_mask;
    }

    float m_small = 0;
    float m_perPixel = 1;
    std::uint32_t m_side = 0;
    std::uint32_t m_mask = 0;
    std::vector<std::uint8_t> m_cells;
};

}  // namespace broadscope::packed
