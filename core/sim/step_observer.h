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
    /// If not, it gets none of a `SearchObserver`'s calls.
    [[nodiscard]] virtual bool watchesTests() const { return true; }

    virtual void frameBegins(const Simulation& /*simulation*/) {}
    virtual void searchBegins() {}
    /// Boxes and flags are as a frame holds them.
    virtual void pairsFound() {}
    /// Reactions and retirement are done.
    virtual void frameEnded() {}

    /// In between, as each ends.
    virtual void phaseEnded(Phase /*phase*/) {}

    void filed() override {}
    void queryBegins(Slot /*querier*/) override {}
    void pclRebuilt() override {}
    void overlapsTested(Slot /*querier*/, std::span<const Slot> /*others*/) override {}
    void bulletFired(const BulletPool& /*pool*/, PoolSlot /*slot*/) override {}
    void slotFreed(const BulletPool& /*pool*/, PoolSlot /*slot*/, Retirement /*why*/) override {}
};

}  // namespace broadscope
