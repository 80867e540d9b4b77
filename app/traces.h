#pragma once

#include "app/commands.h"
#include "core/experiments/check_trace.h"

/// How the commands read a trace. Each prints its progress and warnings, or its error and returns nothing.
namespace broadscope::app {

/// Audits a range of frames. It is an error if the trace has no frame at or before the end of the range.
std::optional<TraceCheck> auditTrace(const Input& input, FrameRange frames,
                                     const std::function<void(const FramePtr&)>& see = {});

struct TracedFrame {
    FramePtr frame;
    TraceCheck around;
    std::shared_ptr<const Names> names;  ///< Of all the frames that were read.
};

/// One frame, and the audit of those within `reach` of it.
std::optional<TracedFrame> frameOfTrace(const Input& input, FrameNumber number, FrameNumber reach);

void printRemarks(const std::vector<Diagnostic>& remarks);

}  // namespace broadscope::app
