#include "core/broadphase/broad_phase.h"

#include "core/broadphase/brute_force.h"
#include "core/broadphase/grid/grid.h"
#include "core/broadphase/packed/packed.h"
#include "core/broadphase/sort_and_sweep.h"

#include <stdexcept>

namespace broadscope {

std::unique_ptr<BroadPhase> makeBroadPhase(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
{
    switch (settings.strategy) {
    case Strategy::Grid: return std::make_unique<Grid>(settings, space, policy);
    case Strategy::Brute: return std::make_unique<BruteForce>();
    case Strategy::Sweep: return std::make_unique<SortAndSweep>();
    case Strategy::Packed: return std::make_unique<Packed>(settings, space);
    case Strategy::Box2dTree: break;
    }
    throw std::invalid_argument(
        "broadscope: box2d-tree needs Box2D; give the world makeAnyBroadPhase from broadscope::core");
}

}  // namespace broadscope
