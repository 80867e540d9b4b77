#pragma once

#include "core/base/bits.h"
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
        return std::max(querier.width, querier.height) > m_small || markAt(stepsAt(querier.position())) != 0;
    }

    /// Returns which of up to 64 objects may overlap a marked box, as `mayOverlap` would.
    [[nodiscard]] Bits mayOverlapAmong(std::span<const Slot> slots, const Object* objects) const;

private:
    /// A column in one half, and a row in the other. The map treats both alike, so the byte order does not matter.
    using Steps = std::uint64_t;

    static constexpr std::uint64_t bothSigns = 0x80000000'80000000U;

    /// Returns the cell's index on each axis, as `stepOf` does. It is meaningless far below zero, so a box out there
    /// marks the whole map.
    [[nodiscard]] Steps stepsAt(Vec2 point) const
    {
        return std::bit_cast<Steps>(point * m_perPixel + Vec2{stepMaker, stepMaker});
    }

    /// Returns the place of a cell. The map repeats: each row goes on in the next, and the last in the first.
    [[nodiscard]] std::uint32_t cellAt(Steps steps) const
    {
        return static_cast<std::uint32_t>((steps >> 32U) * m_side + steps) & m_mask;
    }

    [[nodiscard]] Bits markAt(Steps steps) const
    {
        const std::uint32_t cell = cellAt(steps);
        return m_cells[cell / bitsAtOnce] >> cell % bitsAtOnce & 1U;
    }

    float m_small = 0;
    float m_perPixel = 1;
    std::uint32_t m_side = 0;
    std::uint32_t m_mask = 0;
    std::vector<Bits> m_cells;  ///< A bit each, so that the map stays in the processor's nearest cache.
};

}  // namespace broadscope::packed
