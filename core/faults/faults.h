#pragma once

#include "core/broadphase/search_policy.h"
#include "core/bullets/pool_policy.h"
#include "core/level/level.h"

#include <memory>

namespace broadscope {

/// Returns the correct policy, with these mistakes laid over it.
std::unique_ptr<SearchPolicy> searchPolicyWith(const Faults& faults);
std::unique_ptr<PoolPolicy> poolPolicyWith(const Faults& faults);

/// Returns the mistake, in a sentence.
std::string_view mistakeOf(FaultKind fault);

/// Returns why the fault has no effect in this level, or an empty text if it has one.
std::string_view whyHarmless(FaultKind fault, const Level& level);

}  // namespace broadscope
