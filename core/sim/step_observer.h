#pragma once

#include "core/broadphase/search_observer.h"

namespace broadscope {

class Simulation;

/// Watches a simulation. Each frame, and each edit to one, makes these calls in this order.
class StepObserver : public SearchObserver {
public:
    virtual void searchBegins(const Simulation& simulation) = 0;
    /// Boxes and flags are as a frame holds them.
    virtual void pairsFound(const Simulation& simulation) = 0;
    /// Reactions and retirement are done.
    virtual void frameEnded(const Simulation& simulation) = 0;
};

}  // namespace broadscope
