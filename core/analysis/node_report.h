#pragma once

#include "core/base/time.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/frame/frame_fwd.h"

#include <string>
#include <vector>

namespace broadscope {

/// One heading of the node inspector, and what stands under it.
struct NodeFact {
    std::string heading;
    std::string text;
    bool wrong = false;
    std::optional<FrameNumber> frame;  ///< That the text speaks of.
};

/// Returns all that a frame knows of one node. The frame must have a grid.
std::vector<NodeFact> reportOnNode(const Frame& frame, NodeKey key);

}  // namespace broadscope
