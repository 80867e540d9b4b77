#pragma once

#include "core/broadphase/spatial_hash.h"

namespace broadscope {

/// The spatial hash on one frame.
struct HashSnapshot {
    float cellSize = 1;
    std::uint32_t buckets = 1;
    std::vector<SpatialHash::Entry> entries;  ///< Bucket after bucket.
    std::vector<Slot> oversized;

    [[nodiscard]] Box boxOf(SpatialHash::Cell cell) const
    {
        return {static_cast<float>(cell.column) * cellSize, static_cast<float>(cell.row) * cellSize, cellSize,
                cellSize};
    }

    friend bool operator==(const HashSnapshot&, const HashSnapshot&) = default;
};

inline std::string toText(SpatialHash::Cell cell)
{
    return '(' + std::to_string(cell.column) + ", " + std::to_string(cell.row) + ')';
}

}  // namespace broadscope
