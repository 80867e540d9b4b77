#pragma once

#include "core/analysis/frame_audit.h"

/// The checks of pairs for an engine that has a margin and a lag. Each takes several frames to be sure.
namespace broadscope {

void findLastingMisses(FrameAudit& audit);
void findUnreportedVisits(FrameAudit& audit);
void findDistantPairs(FrameAudit& audit);

}  // namespace broadscope
