#pragma once

#include "core/broadphase/packed/entry.h"
#include "core/broadphase/packed/steps.h"

#include <span>

namespace broadscope::packed {

/// A coarse map of where a few boxes are, one bit a cell, by which most of a crowd learn that nothing is near them.
/// The boxes are marked with a margin, so a small asker has only the cell of its corner to look at.
class Occupancy {
public:
    /// For askers up to the size `small`. Larger ones are never turned away.
    void mark(std::span<const Bounds> boxes, Vec2 small);

    [[nodiscard]] bool mayOverlap(const Bounds& asker) const
    {
        const std::uint32_t cell = cellAt(stepAt(asker.left), stepAt(asker.top));
        return asker.right - asker.left > m_small.x || asker.bottom - asker.top > m_small.y ||
               (m_bits[cell / 64] >> (cell % 64) & 1U) != 0;
    }

private:
    [[nodiscard]] std::uint32_t stepAt(float position) const
    {
        return static_cast<std::uint32_t>(stepOf(position * m_perPixel));
    }

    /// The map repeats in both directions.
    [[nodiscard]] std::uint32_t cellAt(std::uint32_t column, std::uint32_t row) const
    {
        return (row & m_mask) * (m_mask + 1) + (column & m_mask);
    }

    Vec2 m_small;
    float m_perPixel = 1;
    std::uint32_t m_mask = 0;
    std::vector<std::uint64_t> m_bits;
};

}  // namespace broadscope::packed
