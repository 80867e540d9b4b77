#pragma once

#include "core/base/progress.h"
#include "core/capture/trace_reader.h"
#include "core/history/run_summary.h"

namespace broadscope {

struct TraceCheck {
    FindingLog log;
    MissPatterns patterns;
    std::optional<FrameRange> frames;  ///< Nothing if it has none.
    FrameNumber dropped = 0;
};

/// Audits those frames of a trace, as a stream. `see` is shown each, and all before them, and may end it early.
Result<TraceCheck> checkTrace(TraceReader& reader, FrameRange frames = allFrames,
                              const std::function<bool(const FramePtr&)>& see = {});

/// The findings, with the likely cause after each miss's message.
std::vector<Finding> withLikelyCauses(const TraceCheck& check);

}  // namespace broadscope
