#pragma once

#include "app/commands.h"
#include "core/experiments/check_run.h"
#include "core/sim/frame_recorder.h"

namespace broadscope::app {

/// The frames of a command's input, whether that is a level or a trace. Each function prints its progress and
/// warnings, or else prints its error and returns nothing.
class InputFrames {
public:
    /// One frame, with the audit of the frames around it.
    struct Found {
        FramePtr frame;
        RunCheck around;
        std::shared_ptr<const Names> names;  ///< The ids in all the frames that were read.
    };

    static std::optional<InputFrames> open(const Input& input);

    [[nodiscard]] SourceInfo info() const { return m_level ? simulationInfo : traceFileInfo; }

    /// Returns null for a trace. Reading the frames uses the level up.
    [[nodiscard]] const LoadedLevel* level() const { return m_level ? &*m_level : nullptr; }

    /// Returns the frame that was asked for, or else the usual last one.
    [[nodiscard]] FrameNumber lastFrame(std::optional<FrameNumber> asked) const;

    /// Reads up to the end of `audited`, and audits the frames in it. It is an error if there are none that early.
    std::optional<RunCheck> read(FrameRange audited, const FrameWatcher& watch = {}, Detail detail = Detail::Full);

    /// Returns one frame. The `reach` frames before it are audited, and in a recording as many after it too.
    std::optional<Found> find(FrameNumber number, FrameNumber reach);

private:
    std::string m_file;
    std::optional<LoadedLevel> m_level;
};

void printWarnings(const std::vector<Diagnostic>& warnings);

}  // namespace broadscope::app
