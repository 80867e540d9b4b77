#pragma once

#include "core/broadphase/search_observer.h"
#include "core/bullets/bullet_pool.h"
#include "core/frame/phase.h"

#include <exception>

namespace broadscope {

class Simulation;

/// An observer throws this from a `SearchObserver` call to give up on a slow search. The simulation then calls
/// `searchBegins` again, and finds this one frame's pairs with the packed strategy. Every strategy finds the same
/// pairs, so the run goes on as it would have.
struct SearchAbandoned : std::exception {};

/// Watches a simulation. Each frame, and each edit to a paused one, makes these calls in this order.
class StepObserver : public SearchObserver, public PoolObserver {
public:
    /// Returns true if the observer wants the calls of a `SearchObserver`.
    [[nodiscard]] virtual bool watchesTests() const { return true; }

    virtual void frameBegins(const Simulation& /*simulation*/) {}
    virtual void searchBegins() {}
    /// Called when the pairs have been found. Boxes and flags are now as a frame holds them.
    virtual void pairsFound() {}
    /// Called when reactions and retirement are done.
    virtual void frameEnded() {}

    /// Called at the end of each phase of the step.
    virtual void phaseEnded(Phase /*phase*/) {}

    void filed() override {}
    void queryBegins(Slot /*querier*/) override {}
    void pclRebuilt() override {}
    void overlapsTested(Slot /*querier*/, std::span<const Slot> /*others*/) override {}
    void bulletFired(const BulletPool& /*pool*/, PoolSlot /*slot*/) override {}
    void slotFreed(const BulletPool& /*pool*/, PoolSlot /*slot*/, Retirement /*why*/) override {}
};

}  // namespace broadscope
