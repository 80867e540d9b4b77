#pragma once

#include "app/commands.h"
#include "core/experiments/check_trace.h"

/// How the commands read a trace. Each prints its progress and warnings, or its error and returns nothing.
namespace broadscope::app {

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

/// Why a trace must not be written there, if it must not.
std::optional<Diagnostic> objectionToTraceAt(const std::string& output, const std::string& input = {});

}  // namespace broadscope::app
