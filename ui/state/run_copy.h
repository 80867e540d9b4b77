#pragma once

#include "core/capture/trace_reader.h"
#include "core/sources/frame_source.h"
#include "ui/state/state_fwd.h"

#include <future>

namespace broadscope::ui {

struct TraceSource;

/// All that a background job needs to go through a run by itself: a trace's file, or a level that replays the run.
struct RunCopy {
    struct Reading {
        std::unique_ptr<TraceReader> reader;  ///< It is null for a level.
        std::unique_ptr<FrameStream> stream;
    };

    /// A level has no end, so it is run at least this far, as the commands run it.
    static constexpr FrameNumber usualLength = 600;

    std::shared_ptr<const TraceSource> trace;
    std::shared_future<std::optional<Level>> level;
    FrameRange frames = allFrames;  ///< The frames that the window can go to.

    /// Returns the run that is open, as it is now. A level goes on past its newest frame with no keys pressed.
    static RunCopy ofOpenRun(Playback& playback, const SourceLoader& loader);
    static RunCopy ofLevel(Level level);

    /// Starts from the first frame. It may wait for the worker, so call it from a background job.
    [[nodiscard]] Reading read() const;
};

}  // namespace broadscope::ui
