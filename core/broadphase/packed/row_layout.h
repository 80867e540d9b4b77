#pragma once

#include "core/broadphase/packed/steps.h"

#include <cmath>

namespace broadscope::packed {

/// Cuts the plane into rows. Rows far apart share a bucket, so no object is too distant to file.
class RowLayout {
public:
    /// Consecutive rows, no two of them in one bucket.
    struct Rows {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    RowLayout() = default;
    /// `buckets` must be a power of two.
    RowLayout(float height, std::uint32_t buckets) : m_height(height), m_perPixel(1 / height), m_mask(buckets - 1) {}

    /// Returns a number of buckets that suits so many boxes.
    static std::uint32_t bucketsFor(std::size_t boxes)
    {
        constexpr std::size_t fitsOneBucket = 128;
        return std::bit_ceil(
            boxes < fitsOneBucket ? 1 : static_cast<std::uint32_t>(std::sqrt(static_cast<double>(boxes)) / 2) + 1);
    }

    [[nodiscard]] float height() const { return m_height; }
    [[nodiscard]] std::uint32_t buckets() const { return m_mask + 1; }
    [[nodiscard]] std::uint32_t bucketOf(std::uint32_t row) const { return row & m_mask; }

    /// Returns the row at a height. The row numbered `stepOfZero` has y = 0 along its middle.
    [[nodiscard]] std::uint32_t rowAt(float y) const { return static_cast<std::uint32_t>(stepOf(y * m_perPixel)); }

    [[nodiscard]] Rows rowsBetween(float top, float bottom) const
    {
        const std::uint32_t first = rowAt(top);
        return {first, std::min(rowAt(bottom) - first, m_mask) + 1};
    }

    /// Returns the bucket that reports a pair. Two boxes may share several rows, so the pair belongs to the one in
    /// which their overlap begins.
    [[nodiscard]] std::uint32_t bucketOfPair(float top, float otherTop) const
    {
        return bucketOf(std::max(rowAt(top), rowAt(otherTop)));
    }

    // Older names of the functions above.
    [[nodiscard]] std::uint32_t shelves() const { return buckets(); }
    [[nodiscard]] std::uint32_t shelfOf(std::uint32_t row) const { return bucketOf(row); }
    [[nodiscard]] std::uint32_t shelfOfPair(float top, float otherTop) const { return bucketOfPair(top, otherTop); }

private:
    float m_height = 1;
    float m_perPixel = 1;
    std::uint32_t m_mask = 0;
};

}  // namespace broadscope::packed
