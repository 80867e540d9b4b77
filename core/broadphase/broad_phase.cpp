#include "core/broadphase/broad_phase.h"

#include "core/broadphase/brute_force.h"
#include "core/broadphase/grid/grid.h"

namespace broadscope {

std::unique_ptr<BroadPhase> makeBroadPhase(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
{
    if (settings.strategy == Strategy::Brute) return std::make_unique<BruteForce>();
    return std::make_unique<Grid>(settings, space, policy);
}

}  // namespace broadscope
