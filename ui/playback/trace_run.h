#pragma once

#include "core/capture/trace_index.h"
#include "core/capture/trace_recorder.h"
#include "ui/playback/run_view.h"

namespace broadscope::ui {

/// A trace as the worker thread holds it. It audits ahead of the frame on show, whenever there is time.
class TraceRun {
public:
    TraceRun(std::shared_ptr<const TraceSource> source, SharedRunSummary& summary, const RunOptions& options,
             Progress progress);

    [[nodiscard]] bool hasUnread() const { return m_hasUnread; }
    /// For about a frame's time.
    void readAhead();
    void takeOptions() { m_index.setBudget(m_options.historyBudget); }

    /// Null unless it is live.
    [[nodiscard]] TraceRecorder* recorder() { return m_recorder ? &*m_recorder : nullptr; }
    /// Reads all that the recorder has written.
    void catchUp();

    /// Returns the breakpoint that was hit.
    std::optional<BreakpointHit> play();
    void step();
    void stepBack();
    /// Past the end of a live one, it follows the game again.
    void seek(FrameNumber number);

    [[nodiscard]] RunView view();

private:
    enum class Following : std::uint8_t { No, ToABreakpoint, Always };

    void readOne();
    void show(const Result<FramePtr>& frame);
    void noteTrouble(const Diagnostic& trouble);
    [[nodiscard]] std::vector<Finding> findingsOnShow();

    std::shared_ptr<const TraceSource> m_source;
    SharedRunSummary& m_runSummary;
    const RunOptions& m_options;
    Progress m_progress;
    std::optional<TraceRecorder> m_recorder;
    TraceIndex m_index;
    bool m_hasUnread;
    Following m_following;
    FramePtr m_shown;
    std::optional<std::vector<Finding>> m_findings;  ///< On that frame.
    std::optional<std::pair<FramePtr, BreakpointHit>> m_hitAhead;
    std::vector<std::string> m_remarks;
};

}  // namespace broadscope::ui
