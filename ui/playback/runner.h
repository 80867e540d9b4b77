#pragma once

#include "core/sources/frame_source.h"
#include "ui/playback/audit_queue.h"
#include "ui/playback/repeated_audit.h"
#include "ui/playback/run_view.h"
#include "ui/playback/second_run.h"

namespace broadscope::ui {

/// Plays a `FrameSource` on the worker's thread: it keeps the frame on show, audits each new frame, and checks the
/// breakpoints. No other thread touches it.
class Runner {
public:
    /// Why a new frame is being made, which decides whether its audit may come late.
    enum class Pace : std::uint8_t { ByHand, Playing, Loading };

    /// Both callbacks can cancel the work that they report on.
    Runner(SharedRunSummary& summary, Progress replayProgress, Progress searchProgress)
        : m_summary(summary), m_replayProgress(std::move(replayProgress)), m_searchProgress(std::move(searchProgress))
    {}

    void load(Level level);
    void loadTrace(std::shared_ptr<const TraceSource> file);
    void unload();
    void setOptions(RunOptions options);
    void setSecondRun(const SecondRun::Opener& open);

    /// If a past frame is on show, these resume from it first.
    void apply(Edit edit);
    void place(Key key, Vec2 corner);

    /// Shows the next frame, which at the end of a simulation's history is a new one. While playing, it returns the
    /// breakpoint that was hit.
    std::optional<BreakpointHit> step(const Inputs& inputs, Pace pace);
    /// Seeking to `allFrames.last` makes play follow a live game again.
    void seek(FrameNumber number);
    /// Seeks, after running a level or reading a trace as far as that needs.
    void reach(FrameNumber number);
    void stepBack();
    void resumeHere();
    void recomputeQueries();

    /// Shows the edits made since the last frame, without waiting for the next.
    void showEdits();

    /// Returns true if there are frames that have yet to be read, or audited again.
    [[nodiscard]] bool hasUnread() const
    {
        return m_run.hasUnread || m_run.repeatedAudit || (m_secondRun && m_run.shown && m_secondRun->isBehind());
    }
    /// Reads and audits such frames for about one frame's time, and takes the findings that have come late.
    void readAhead();
    /// Returns true while the audit is working on frames that have been played already.
    [[nodiscard]] bool auditIsBehind() const { return !m_run.audits->isEmpty(); }

    /// Returns null unless the source is a live game.
    [[nodiscard]] TraceRecorder* recorder() const { return m_run.source ? m_run.source->recorder() : nullptr; }
    /// Reads all that the recorder has written.
    void catchUp();

    [[nodiscard]] RunView view();
    [[nodiscard]] std::optional<Level> runAsLevel() const;

private:
    /// Whether play shows a live game's newest frame.
    enum class Following : std::uint8_t { No, ToABreakpoint, Always };

    /// All that is forgotten when another source is opened.
    struct Run {
        std::shared_ptr<const TraceSource> file;  ///< Keeps a live game's spool file in being.
        std::unique_ptr<FrameSource> source;
        FramePtr shown;
        std::optional<std::vector<Finding>> findingsOfShown;
        std::unique_ptr<AuditQueue> audits = std::make_unique<AuditQueue>();
        /// A breakpoint that a finding hit after play had gone past its frame.
        std::optional<std::pair<FrameNumber, BreakpointHit>> hitBehind;
        std::unique_ptr<RepeatedAudit> repeatedAudit;
        std::size_t auditsRepeated = 0;
        bool hasUnread = false;
        Following following = Following::No;
        std::optional<std::pair<FramePtr, BreakpointHit>> hitAhead;
        std::vector<std::string> warnings;
    };

    /// Returns true if the frames exist whether or not they are played.
    [[nodiscard]] bool isRecording() const { return m_run.source->fractionRead().has_value(); }
    [[nodiscard]] bool inThePast() const;

    std::optional<BreakpointHit> followGame();
    /// Goes back to the frames of a finding that could only be told after they were over.
    void showFrameOf(const BreakpointHit& hit);
    void takeLateFindings(std::chrono::milliseconds patience = {});
    /// Returns true if the audit is so far behind that the history has dropped its next frame. It first waits a moment.
    bool mustWaitForAudit();
    void readOne();
    void startAuditAgain();
    void auditOneAgain();
    /// Audits a new frame and adds it to the summary. Returns the findings that are new, unless they will come late.
    std::vector<Finding> record(const FramePtr& frame, Pace pace);
    void show(const Result<FramePtr>& frame);
    void warn(const Diagnostic& warning);
    [[nodiscard]] std::vector<Finding> findingsOnShow();

    SharedRunSummary& m_summary;
    Progress m_replayProgress;
    Progress m_searchProgress;
    RunOptions m_options;
    Run m_run;
    std::optional<SecondRun> m_secondRun;  ///< It outlasts a restart of the level.
};

}  // namespace broadscope::ui
