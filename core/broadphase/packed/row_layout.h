#pragma once

#include "core/broadphase/packed/steps.h"

namespace broadscope::packed {

/// Cuts the plane into rows. Rows far apart share a shelf, so no object is too distant to file.
class RowLayout {
public:
    /// Consecutive rows, no two of them on one shelf.
    struct Rows {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    RowLayout() = default;
    /// `shelves` is a power of two.
    RowLayout(float height, std::uint32_t shelves) : m_height(height), m_perPixel(1 / height), m_mask(shelves - 1) {}

    [[nodiscard]] float height() const { return m_height; }
    [[nodiscard]] std::uint32_t shelves() const { return m_mask + 1; }
    [[nodiscard]] std::uint32_t shelfOf(std::uint32_t row) const { return row & m_mask; }

    /// The row `stepOfZero` has y = 0 along its middle.
    [[nodiscard]] std::uint32_t rowAt(float y) const { return static_cast<std::uint32_t>(stepOf(y * m_perPixel)); }

    [[nodiscard]] Rows rowsBetween(float top, float bottom) const
    {
        const std::uint32_t first = rowAt(top);
        return {first, std::min(rowAt(bottom) - first, m_mask) + 1};
    }

    /// Two boxes may share several rows. Their pair belongs to the one in which their overlap begins.
    [[nodiscard]] std::uint32_t shelfOfPair(float top, float otherTop) const
    {
        return shelfOf(std::max(rowAt(top), rowAt(otherTop)));
    }

private:
    float m_height = 1;
    float m_perPixel = 1;
    std::uint32_t m_mask = 0;
};

}  // namespace broadscope::packed
