#pragma once

#include "core/broadphase/packed/packed_group.h"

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

    friend bool operator==(const PackedSnapshot&, const PackedSnapshot&) = default;
};

}  // namespace broadscope
