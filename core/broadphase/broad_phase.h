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

    /// Returns the strategy's threads, if it has any. The object store uses them between searches.
    [[nodiscard]] virtual std::shared_ptr<ThreadPool> threadPool() const { return nullptr; }

    /// Updates the structure for the slots in `scene.objects.changed()`.
    virtual void file(const Scene& scene, WorkCounts& counts) = 0;

    /// Hands every curious object's candidates to `search.consider`.
    virtual void propose(PairSearch& search) = 0;

    /// Adds to `found` the slot of every object that touched `area` at the last search. It may add others too, and some
    /// twice. In a wrapping world the caller tries the area at each side of the seams. By default it adds all objects.
    virtual void gather(const Scene& scene, const Box& /*area*/, std::vector<Slot>& found) const
    {
        found.insert(found.end(), scene.objects.visited().begin(), scene.objects.visited().end());
    }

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
