#pragma once

#include "app/commands.h"
#include "core/capture/trace_reader.h"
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

    struct Stream {
        std::unique_ptr<TraceReader> reader;  ///< Null for a level.
        std::unique_ptr<FrameStream> frames;
    };

    static std::optional<InputFrames> open(const Input& input);

    [[nodiscard]] SourceInfo info() const { return m_level ? simulationInfo : traceFileInfo; }

    /// Returns null for a trace. Reading the frames uses the level up.
    [[nodiscard]] const LoadedLevel* level() const { return m_level ? &*m_level : nullptr; }

    /// Returns the frame that was asked for, or else the usual last one.
    [[nodiscard]] FrameNumber lastFrame(std::optional<FrameNumber> asked) const;

    /// Returns the bare frames, for a command that prints their progress and warnings itself.
    [[nodiscard]] Stream stream(Detail detail = Detail::Full);

    /// Sets the pairs that the audit expects to collide, beyond those in a trace's header.
    void expect(Expectations expected) { m_expected = std::move(expected); }

    /// For a second reading of the same file, whose warnings have been printed.
    void silenceWarnings() { m_printsWarnings = false; }

    /// Reads up to the end of `audited`, and audits the frames in it. It is an error if there are none that early.
    std::optional<RunCheck> read(FrameRange audited, const FrameWatcher& watch = {}, Detail detail = Detail::Full);

    /// Returns one frame. The `before` frames before it are audited, and the `after` frames after it.
    std::optional<Found> find(FrameNumber number, FrameNumber before = 0, FrameNumber after = 0);

private:
    std::string m_file;
    Expectations m_expected;
    bool m_printsWarnings = true;
    std::optional<LoadedLevel> m_level;
};

void printWarnings(const std::vector<Diagnostic>& warnings);

}  // namespace broadscope::app
