#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/frame_range.h"
#include "core/frame/source_info.h"
#include "core/history/stored_frame.h"
#include "core/level/edit.h"
#include "core/level/inputs.h"

namespace broadscope {

class TraceRecorder;

/// Gives frames one after another, and keeps none. That is all that a command needs.
class FrameStream {
public:
    virtual ~FrameStream() = default;

    /// Returns what it can do, and what all of its frames hold. A single frame may hold more.
    [[nodiscard]] virtual SourceInfo info() const = 0;

    /// Returns the next new frame, or null if there is none, or none yet. Only a simulation uses the inputs.
    virtual Result<FramePtr> next(const Inputs& inputs) = 0;

    /// Returns how much of a recording has been read, from 0 to 1. A simulation has no end, and returns nothing.
    [[nodiscard]] virtual std::optional<double> fractionRead() const { return std::nullopt; }

    /// Returns what was skipped or cut off since the last call.
    [[nodiscard]] virtual std::vector<Diagnostic> takeWarnings() { return {}; }
};

/// The simulation, a trace file or a live game, as the window sees it: a stream whose past frames can be shown again.
class FrameSource : public FrameStream {
public:
    /// Returns the frame that `next` gave last, or what an edit has made of it. It is null before the first.
    [[nodiscard]] virtual FramePtr newest() const = 0;

    // These three need at least one frame.
    [[nodiscard]] virtual FrameRange held() const = 0;
    /// Returns the last frame held that is not after `number`, or else the first.
    virtual Result<FramePtr> at(FrameNumber number, const Progress& progress) = 0;
    /// Returns the frame held after `number`, or else the last.
    virtual Result<FramePtr> after(FrameNumber number, const Progress& progress) = 0;

    /// Returns the newest frame as the history keeps it, if the source has such a history.
    [[nodiscard]] virtual std::optional<StoredFrame> newestStored() const { return std::nullopt; }

    [[nodiscard]] virtual std::size_t bytesUsed() const = 0;
    virtual void setBudget(std::size_t bytes) = 0;

    // These do nothing unless `info().can.edit`.
    virtual void apply(Edit&& /*edit*/) {}
    virtual void place(Key /*key*/, Vec2 /*corner*/) {}
    /// Tests the newest frame again if it has been edited. Returns true if that made a new `newest`.
    virtual bool showEdits() { return false; }
    /// Returns true while a saved run is still playing itself.
    [[nodiscard]] virtual bool isReplaying() const { return false; }
    /// Returns the run so far, as a level that replays it.
    [[nodiscard]] virtual std::optional<Level> asLevel() const { return std::nullopt; }

    // These do nothing unless `info().can.resume`.
    /// Makes a past frame the newest. Returns false, with nothing changed, if it was cancelled.
    virtual bool resumeFrom(FrameNumber /*number*/, const Progress& /*progress*/) { return false; }
    /// Makes a past frame again, with its log of pair tests. Returns null if it was cancelled.
    [[nodiscard]] virtual FramePtr replayTo(FrameNumber /*number*/, const Progress& /*progress*/) const
    {
        return nullptr;
    }

    /// Returns what takes the game's bytes. It is null unless `info().can.goLive`.
    [[nodiscard]] virtual TraceRecorder* recorder() { return nullptr; }
};

}  // namespace broadscope
