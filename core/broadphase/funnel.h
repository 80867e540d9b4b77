#pragma once

#include "core/broadphase/scene.h"
#include "core/broadphase/work_counts.h"

namespace broadscope {

/// How many overlap tests are left after each filter. A filter that is off leaves them all.
struct Funnel {
    Count allSlots = 0;
    Count active = 0;
    Count moving = 0;
    Count interacting = 0;  ///< What brute force would test.
    Count tested = 0;
    Count overlapping = 0;

    friend bool operator==(const Funnel&, const Funnel&) = default;
};

/// Returns the funnel for the last search. Its first four stages are computed from how many objects there are of each
/// kind, because the filters exist to avoid visiting those pairs.
Funnel funnelOf(const Scene& scene, const WorkCounts& counts);

}  // namespace broadscope
