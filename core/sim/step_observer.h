#pragma once

#include "core/broadphase/search_observer.h"
#include "core/frame/frame.h"

namespace broadscope {

class Simulation;

/// Watches a simulation. Each frame, and each edit to a paused one, makes these calls in this order.
class StepObserver : public SearchObserver, public PoolObserver {
public:
    virtual void frameBegins(const Simulation& simulation) = 0;
    virtual void searchBegins() = 0;
    /// Boxes and flags are as a frame holds them.
    virtual void pairsFound() = 0;
    /// Reactions and retirement are done.
    virtual void frameEnded() = 0;

    /// In between, as each ends.
    virtual void phaseEnded(Phase phase) = 0;
};

}  // namespace broadscope
