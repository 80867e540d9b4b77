#pragma once

#include "core/broadphase/pair_search.h"

#include <memory>

namespace broadscope {

/// A way to find, for each curious object, the few others that it may overlap.
class BroadPhase {
public:
    virtual ~BroadPhase() = default;

    /// Called when a step begins, so that a strategy can get ready for the search that will follow.
    virtual void expectSearch() {}

    /// Updates the structure for the slots in `scene.objects.changed()`.
    virtual void file(const Scene& scene, WorkCounts& counts) = 0;

    /// Hands every curious object's candidates to `search.consider`.
    virtual void propose(PairSearch& search) = 0;

    /// Applies new settings in place, and returns true. If it cannot, it returns false and the caller makes a new broad
    /// phase.
    [[nodiscard]] virtual bool adopt(const BroadPhaseSettings& settings, const Space& space) = 0;
};

/// Makes the strategy that the settings name. `policy` must outlive it. Throws `std::invalid_argument` for
/// `box2d-tree`, which is not part of the engine.
std::unique_ptr<BroadPhase> makeBroadPhase(const BroadPhaseSettings& settings, const Space& space,
                                           SearchPolicy& policy);

using BroadPhaseMaker = decltype(&makeBroadPhase);

}  // namespace broadscope
