#pragma once

#include "core/analysis/finding.h"

namespace broadscope {

/// Checks one frame of full detail, and returns its findings. The audit is told nothing of faults, and goes by the
/// frame alone. Some findings count only if they last, which a `FindingLog` decides.
std::vector<Finding> audit(const Frame& frame);

}  // namespace broadscope
