#pragma once

#include "core/broadphase/packed/entry.h"
#include "core/broadphase/packed/steps.h"

#include <span>

namespace broadscope::packed {

/// A coarse map of where a few boxes are, by which most of a crowd learn that nothing is near them.
/// The boxes are marked with a margin, so a small asker has only the cell of its corner to look at.
class Occupancy {
public:
    /// For askers with sides up to `small`. Larger ones are never turned away.
    void mark(std::span<const Bounds> boxes, float small);

    [[nodiscard]] bool mayOverlap(const Box& querier) const
    {
        const bool marked = m_cells[cellAt(stepAt(querier.x), stepAt(querier.y))] != 0;
        return std::max(querier.width, querier.height) > m_small || marked;
    }

private:
    /// As `stepOf`, but meaningless far below zero. A box out there marks the whole map.
    [[nodiscard]] std::uint32_t stepAt(float position) const
    {
        return std::bit_cast<std::uint32_t>(position * m_perPixel + stepMaker);
    }

    /// The map repeats: each row goes on in the next, and the last in the first.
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
