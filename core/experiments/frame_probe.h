#pragma once

#include "core/experiments/frame_queries.h"
#include "core/experiments/probe.h"
#include "core/shapes/narrow_phase.h"

#include <vector>

namespace broadscope {

/// What a probe hit, and where the strategy looked. Slots are the frame's.
struct ProbeResult {
    struct Hit {
        Slot slot = 0;
        std::optional<shapes::RayHit> ray;  ///< Only a ray has a point and a normal.
    };

    static constexpr std::size_t mostNodesListed = 20'000;

    std::vector<Hit> hits;  ///< For a ray, the nearest comes first.
    std::vector<Slot> visited;
    std::vector<Box> areas;  ///< What the strategy was asked for. A slanting ray is a line of small boxes.
    /// The grid nodes that those areas led to. It is empty for other strategies, and past `mostNodesListed`.
    std::vector<Box> nodes;
};

/// Runs probes on one frame, and watches the frame's strategy answer them.
class FrameProbe {
public:
    explicit FrameProbe(const Frame& frame);

    /// Throws `std::invalid_argument` for a query that the engine refuses.
    [[nodiscard]] ProbeResult run(const Probe& probe) const;

private:
    FrameQueries m_queries;
};

}  // namespace broadscope
