#pragma once

#include "core/analysis/shape_oracle.h"
#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <functional>
#include <vector>

namespace broadscope {

/// All the lists go by slot.
struct NearPairFilter {
    std::vector<bool> leftOut;  ///< These objects are skipped. It may be empty.
    std::vector<bool> changed;  ///< Unless it is empty, two objects are skipped if neither is true here.
    /// If given, it keeps the bounds of true shapes from frame to frame, and only those that have changed are worked
    /// out.
    std::vector<oracle::Bounds>* shapeBounds = nullptr;
};

/// Starts loading what the oracle will read of an object.
void prefetchObject(const Frame& frame, Slot slot);

/// Calls `visit(a, b)`, with the lower slot first, for every two active objects whose types interact and whose paths
/// come near each other. Across a seam, two may come up more than once. It stops when `visit` returns false.
void forEachNearPair(const Frame& frame, const NearPairFilter& filter, const std::function<bool(Slot, Slot)>& visit);

}  // namespace broadscope
