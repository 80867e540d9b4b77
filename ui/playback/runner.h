#pragma once

#include "core/history/history.h"
#include "core/history/recorded_run.h"
#include "core/history/run_summary.h"
#include "ui/playback/trace_run.h"

#include <mutex>

namespace broadscope::ui {

/// The run as the worker thread holds it: the simulation, its history and its audit, or else a trace.
/// Nothing else touches it.
class Runner {
public:
    enum class Pace : std::uint8_t { ByHand, Playing, Loading };

    /// `progress` is told of replays, and can cancel them.
    Runner(SharedRunSummary& summary, Progress progress) : m_runSummary(summary), m_progress(std::move(progress)) {}

    void load(Level level);
    void loadTrace(std::shared_ptr<const TraceSource> source);
    void unload();
    void setOptions(RunOptions options);

    /// In the past these resume from there first.
    void apply(Edit edit);
    void place(Key key, Vec2 corner);

    /// Through the history, and at its end through the simulation. While playing, returns the breakpoint that was hit.
    std::optional<BreakpointHit> step(const Inputs& inputs, Pace pace);
    void seek(FrameNumber number);
    void stepBack() { m_trace ? m_trace->stepBack() : seek(shownNumber() - 1); }
    void resumeHere();
    void recomputeQueries();

    /// Shows the edits made since the last frame, without waiting for the next.
    void showEdits();

    /// Null while it runs a level.
    [[nodiscard]] TraceRun* trace() { return m_trace ? &*m_trace : nullptr; }
    [[nodiscard]] RunView view();
    [[nodiscard]] std::optional<Level> runAsLevel() const;

private:
    [[nodiscard]] FrameNumber shownNumber() const { return m_cursor.value_or(m_run ? m_run->frame()->number : 0); }
    std::vector<Finding> record(Pace pace);
    [[nodiscard]] std::optional<std::vector<Finding>> auditIfTimeAllows(const Frame& frame, Pace pace);

    SharedRunSummary& m_runSummary;
    Progress m_progress;
    RunOptions m_options;
    std::optional<RecordedRun> m_run;
    std::optional<TraceRun> m_trace;
    History m_history;
    std::optional<FrameNumber> m_cursor;  ///< The past frame on show.
    FramePtr m_recomputed;
    bool m_edited = false;
    std::chrono::duration<double> m_auditDebt{0};
    bool m_auditResting = false;
};

}  // namespace broadscope::ui
