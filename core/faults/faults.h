#pragma once

#include "core/broadphase/search_policy.h"
#include "core/bullets/pool_policy.h"
#include "core/level/level.h"

#include <memory>

namespace broadscope {

/// The sound policy, with these mistakes laid over it.
std::unique_ptr<SearchPolicy> searchPolicyWith(const Faults& faults);
std::unique_ptr<PoolPolicy> poolPolicyWith(const Faults& faults);

/// The mistake, in a sentence.
std::string_view mistakeOf(FaultKind fault);

/// Why the fault can do nothing with these settings. Empty if it can.
std::string_view whyHarmless(FaultKind fault, const Setup& setup);

}  // namespace broadscope
