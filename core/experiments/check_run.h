#pragma once

#include "core/analysis/expectations.h"
#include "core/analysis/finding_log.h"
#include "core/analysis/miss_patterns.h"
#include "core/sources/frame_source.h"

namespace broadscope {

class TraceReader;

/// What the audit of a range of frames found.
struct RunCheck {
    FindingLog log;
    MissPatterns patterns;
    std::optional<FrameRange> frames;  ///< The frames that were audited, if any were.
    FrameNumber dropped = 0;           ///< How many frames among them a game did not send.
    bool tolerant = false;             ///< The frames are those of a version 2 trace.
};

/// Called with each frame that is read, before it is audited. Returning false ends the check.
using FrameWatcher = std::function<bool(const FramePtr&)>;

/// Reads the stream up to the end of the range, and audits the frames within it.
Result<RunCheck> checkFrames(FrameStream& stream, FrameRange frames, const FrameWatcher& watch = {},
                             const Expectations& expected = {});
Result<RunCheck> checkTrace(TraceReader& reader, FrameRange frames = allFrames, const FrameWatcher& watch = {},
                            const Expectations& expected = {});

/// Returns the findings, with the likely cause added to each miss that has one.
std::vector<Finding> withLikelyCauses(const RunCheck& check);

/// Runs frames 0 to `last` of a level and audits each. `goOn` is called after each audit, and may end the run early.
FindingLog checkRun(Level level, FrameNumber last,
                    const std::function<bool(const Frame&, const FindingLog&)>& goOn = {});

/// Runs a level to one frame, and returns that in full detail.
FramePtr frameOf(Level level, FrameNumber number);

}  // namespace broadscope
