#pragma once

#include "core/history/chronicle.h"
#include "core/history/history.h"
#include "core/history/recorded_run.h"

#include <mutex>

namespace broadscope::ui {

/// The chronicle, which the worker writes and the window reads. Each holds it only for a moment.
class SharedChronicle {
public:
    template <typename Use>
    auto with(Use use)
    {
        const std::scoped_lock lock(m_mutex);
        return use(m_chronicle);
    }

private:
    std::mutex m_mutex;
    Chronicle m_chronicle;
};

/// What the user has chosen, which outlasts any one level.
struct RunOptions {
    std::vector<Breakpoint> breakpoints;
    std::optional<FrameRange> loop;
    std::size_t historyBudget = History::usualBudget;
    bool audit = true;
};

/// What the window shows of a run.
struct RunView {
    FramePtr frame;                 ///< Null before a level is loaded.
    std::vector<Finding> findings;  ///< On that frame.
    FrameRange held;
    std::size_t historyBytes = 0;
    bool replaying = false;  ///< A saved run is still playing itself.

    [[nodiscard]] bool inThePast() const { return frame && frame->number < held.last; }
};

/// The run as the worker thread holds it: the simulation, its history and its audit. Nothing else touches it.
class Runner {
public:
    enum class Pace : std::uint8_t { ByHand, Playing, Loading };

    /// `progress` is told of replays, and can cancel them.
    Runner(SharedChronicle& chronicle, Progress progress) : m_chronicle(chronicle), m_progress(std::move(progress)) {}

    void load(Level level);
    void unload();
    void setOptions(RunOptions options);

    /// In the past these resume from there first.
    void apply(Edit edit);
    void place(Key key, Vec2 corner);

    /// Through the history, and at its end through the simulation. While playing, returns the breakpoint that was hit.
    std::optional<BreakpointHit> step(const Inputs& inputs, Pace pace);
    void seek(FrameNumber number);
    void stepBack() { seek(shownNumber() - 1); }
    void resumeHere();
    void recomputeQueries();

    /// Shows the edits made since the last frame, without waiting for the next.
    void showEdits();

    [[nodiscard]] RunView view();
    [[nodiscard]] std::optional<Level> runAsLevel() const;

private:
    [[nodiscard]] FrameNumber shownNumber() const { return m_cursor.value_or(m_run ? m_run->frame()->number : 0); }
    std::vector<Finding> record(Pace pace);
    [[nodiscard]] std::optional<std::vector<Finding>> auditIfTimeAllows(const Frame& frame, Pace pace);
    [[nodiscard]] std::vector<Finding> findingsOn(FrameNumber number);

    SharedChronicle& m_chronicle;
    Progress m_progress;
    RunOptions m_options;
    std::optional<RecordedRun> m_run;
    History m_history;
    std::optional<FrameNumber> m_cursor;  ///< The past frame on show.
    FramePtr m_recomputed;
    bool m_edited = false;
    std::chrono::duration<double> m_auditDebt{0};
    bool m_auditResting = false;
};

}  // namespace broadscope::ui
