#pragma once

#include "core/broadphase/pair.h"
#include "core/broadphase/scene.h"
#include "core/broadphase/search_observer.h"
#include "core/broadphase/search_policy.h"
#include "core/broadphase/work_counts.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope {

/// The narrow phase's work in one search.
struct ShapeCounts {
    Count candidates = 0;  ///< Pairs of bounding boxes that the search found to overlap.
    Count shapeTests = 0;  ///< Those among them in which at least one object has a true shape.

    friend constexpr bool operator==(const ShapeCounts&, const ShapeCounts&) = default;
};

/// The narrow phase. It removes the candidates from `first` on whose true shapes are no pair, and keeps the order of
/// the rest. Returns how many it tested. The observer may be null.
Count keepOverlappingShapes(const Scene& scene, const SearchPolicy& policy, SearchObserver* observer,
                            std::vector<Pair>& candidates, std::size_t first);

/// Returns a pair's contact, with the normal from `pair.a` to `pair.b`, or nothing if they are no longer a pair.
std::optional<shapes::Contact> contactOfPair(const Scene& scene, const Pair& pair);

}  // namespace broadscope
