#include "ui/state/run_copy.h"

#include "core/sim/frame_recorder.h"
#include "core/sources/simulation_source.h"
#include "core/sources/trace_source.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"

namespace broadscope::ui {

RunCopy RunCopy::ofOpenRun(Playback& playback, const SourceLoader& loader)
{
    const FrameRange held = playback.view().held;
    if (loader.traceFile())
        return {.trace = loader.traceFile(), .frames = playback.source().can.goLive ? held : allFrames};
    // A saved run that is still playing itself has inputs to come, which the run so far lacks.
    RunCopy copy = playback.view().replaying ? ofLevel(loader.levelToRun())
                                             : RunCopy{.level = playback.runAsLevel(), .frames = {0, usualLength}};
    copy.frames = {held.first, std::max(held.last, copy.frames.last)};
    return copy;
}

RunCopy RunCopy::ofLevel(Level level)
{
    const FrameNumber last = std::max(usualLength, level.recording.empty() ? 0 : level.recording.back().after);
    std::promise<std::optional<Level>> ready;
    ready.set_value(std::move(level));
    return {.level = ready.get_future().share(), .frames = {0, last}};
}

RunCopy::Reading RunCopy::read() const
{
    if (!trace) return {nullptr, streamLevel(level.get().value(), Detail::Full)};
    auto reader = std::make_unique<TraceReader>(
        RecordFile(trace->path, trace->isLive() ? RecordFile::Kind::Growing : RecordFile::Kind::Finished));
    std::unique_ptr<FrameStream> stream = streamTrace(*reader);
    return {std::move(reader), std::move(stream)};
}

}  // namespace broadscope::ui
