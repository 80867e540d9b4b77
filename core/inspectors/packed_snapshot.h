#pragma once

#include "core/broadphase/packed/packed_group.h"
#include "core/broadphase/packed/row_layout.h"
#include "core/geometry/span.h"

#include <vector>

namespace broadscope {

/// The rows of the packed strategy on one frame.
struct PackedSnapshot {
    float movingRowHeight = 0;
    float stillRowHeight = 0;
    std::vector<PackedGroup> groups;  ///< By slot.
    std::size_t keptCandidates = 0;

    [[nodiscard]] float rowHeightOf(PackedGroup group) const
    {
        return isStill(group) ? stillRowHeight : movingRowHeight;
    }

    /// Returns the first and last of a group's rows that a span of y reaches. Row 0 has y = 0 along its middle.
    [[nodiscard]] Span rowsReached(PackedGroup group, const Span& down) const
    {
        const packed::RowLayout layout(rowHeightOf(group), 1);
        const auto rowAt = [&](double y) {
            return static_cast<double>(layout.rowAt(static_cast<float>(y))) - packed::stepOfZero;
        };
        return {rowAt(down.low), rowAt(down.high)};
    }

    friend bool operator==(const PackedSnapshot&, const PackedSnapshot&) = default;
};

}  // namespace broadscope
