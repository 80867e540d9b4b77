#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <functional>
#include <vector>

namespace broadscope {

/// Both lists go by slot.
struct NearPairFilter {
    std::vector<bool> leftOut;  ///< These objects are skipped. It may be empty.
    std::vector<bool> changed;  ///< Unless it is empty, two objects are skipped if neither is true here.
};

/// Calls `visit(a, b)`, with the lower slot first, for every two active objects whose types interact and whose paths
/// come near each other. Across a seam, two may come up twice. It stops when `visit` returns false.
void forEachNearPair(const Frame& frame, const NearPairFilter& filter, const std::function<bool(Slot, Slot)>& visit);

}  // namespace broadscope
