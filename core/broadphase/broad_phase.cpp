#include "core/broadphase/broad_phase.h"

#include <stdexcept>

namespace broadscope {

#define BROADSCOPE_ROW(enumerator, spelling, maker, ...) std::remove_pointer_t<BroadPhaseMaker> maker;
BROADSCOPE_STRATEGIES(BROADSCOPE_ROW)
#undef BROADSCOPE_ROW

std::unique_ptr<BroadPhase> makeBroadPhase(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
{
#define BROADSCOPE_ROW(enumerator, spelling, maker, ...) maker,
    constexpr std::array makers{BROADSCOPE_STRATEGIES(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW
    const auto row = static_cast<std::size_t>(settings.strategy);
    if (row >= makers.size()) throw std::invalid_argument("broadscope: there is no such strategy");
    return makers[row](settings, space, policy);
}

/// Always throws. The engine does not link Box2D, so only `makeAnyBroadPhase` can make the tree.
std::unique_ptr<BroadPhase> refuseBox2dTree(const BroadPhaseSettings& /*settings*/, const Space& /*space*/,
                                            SearchPolicy& /*policy*/)
{
    throw std::invalid_argument(
        "broadscope: box2d-tree needs Box2D; give the world makeAnyBroadPhase from broadscope::core");
}

}  // namespace broadscope
