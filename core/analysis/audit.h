#pragma once

#include "core/analysis/finding.h"

namespace broadscope {

/// Checks one frame of full detail. It is told nothing of faults, and goes by the frame alone.
/// Some findings count only if they last, which is for a `FindingLog` to decide.
std::vector<Finding> audit(const Frame& frame);

}  // namespace broadscope
