#pragma once

#include "core/analysis/explainer.h"
#include "core/objects/ids.h"

/// The ladder for a version 2 trace. Its rungs are the steps that every physics engine has, since its search is not
/// seen.
namespace broadscope {

std::vector<Explanation::Rung> emptyEngineLadder();

/// `findings` are those about this pair on this frame.
Explanation explainEnginePair(const Frame& frame, Slot a, Slot b, const MissPatterns* patterns,
                              std::span<const Finding* const> findings);

}  // namespace broadscope
