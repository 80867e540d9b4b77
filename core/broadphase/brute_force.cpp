#include "core/broadphase/brute_force.h"

namespace broadscope {

std::unique_ptr<BroadPhase> makeBruteForce(const BroadPhaseSettings& /*settings*/, const Space& /*space*/,
                                           SearchPolicy& /*policy*/)
{
    return std::make_unique<BruteForce>();
}

}  // namespace broadscope
