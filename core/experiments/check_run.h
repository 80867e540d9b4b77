#pragma once

#include "core/analysis/finding_log.h"
#include "core/base/progress.h"

namespace broadscope {

/// Runs frames 0 to `last` and audits each. `goOn` may end it early.
FindingLog checkRun(Level level, FrameNumber last,
                    const std::function<bool(const Frame&, const FindingLog&)>& goOn = {});

/// Runs a level to one frame, and gives it in full detail.
FramePtr frameOf(Level level, FrameNumber number);

}  // namespace broadscope
