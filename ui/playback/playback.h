#pragma once

#include "core/capture/trace_recorder.h"
#include "ui/playback/worker.h"

#include <QObject>
#include <QTimer>

#include <future>

namespace broadscope::ui {

/// The window's side of the simulation: controls in, frames out.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    /// Returns the frame on show. It is null while a level is being loaded.
    [[nodiscard]] const FramePtr& frame() const { return m_view.frame; }
    [[nodiscard]] const RunView& view() const { return m_view; }
    /// Returns what the open level, trace or live game can do, and what its frames hold. The abilities are right as
    /// soon as it is opened. The contents follow the frame on show.
    [[nodiscard]] SourceInfo source() const;
    [[nodiscard]] bool isPlaying() const { return m_playing; }
    [[nodiscard]] double speed() const { return m_speed; }
    [[nodiscard]] const RunOptions& options() const { return m_options; }

    /// Returns true if the frame shows every edit made so far.
    [[nodiscard]] bool isCurrent() const { return m_tasksDone >= m_editTask; }

    /// Calls `read` with the run's summary. Keep it short, because the worker waits for it.
    template <typename Read>
    auto readSummary(Read read)
    {
        return m_worker.summary().with([&](const RunSummary& summary) { return read(summary); });
    }

    /// Opens another level or trace, and drops the frames of the old one at once.
    void load(const Level& level);
    void loadTrace(std::shared_ptr<const TraceSource> source);
    void restart(const Level& level);
    void apply(const Edit& edit);
    void place(Key key, Vec2 corner);

    void setPlaying(bool playing);
    void setSpeed(double speed);
    void setButtons(Buttons buttons) { m_worker.setButtons(buttons); }
    void setHeld(std::vector<Key> held) { m_worker.setHeld(std::move(held)); }

    template <typename Change>
    void changeOptions(Change change)
    {
        change(m_options);
        passOnOptions();
    }

    /// Stepping and seeking pause play first.
    void step();
    void stepBack();
    void seek(FrameNumber number);
    /// Shows a frame that may be past the newest, by running the level or reading the trace up to it.
    void reach(FrameNumber number);

    /// Keeps a second run in step with this one, as `view().ghost`. A null function ends that.
    void setSecondRun(SecondRun::Opener open);

    /// Makes the past frame on show the present.
    void resumeHere();
    /// Replays the run to get back the log of pair tests, which the history does not keep for a past frame.
    void recomputeQueries();
    void cancelReplay() { m_worker.cancelReplay(); }
    /// Pauses, and has the pairs of a frame that is taking long found by the quickest strategy instead.
    void stopLongSearch();

    /// Calls `use`, later and on this thread, with the run so far as a level that replays it.
    void withRunAsLevel(std::function<void(const Level&)> use);

    /// Returns the run so far as a level that replays it, for work on another thread to wait for.
    [[nodiscard]] std::shared_future<std::optional<Level>> runAsLevel();

    using Recorded = std::optional<TraceRecorder::Failure>;
    /// Has the worker do something with a live trace's recorder and read what that wrote. Then calls `then` on this
    /// thread, if `context` is still there.
    void record(std::function<Recorded(TraceRecorder&)> work, QObject* context,
                std::function<void(const Recorded&)> then);

    /// Runs the task on the worker's thread, after all that has been asked of it so far.
    void postToWorker(Worker::Task task) { m_worker.post(std::move(task)); }

    /// Waits for the worker to catch up and takes its frame, so that tests need no timing.
    void synchronise();

Q_SIGNALS:
    void frameChanged();
    /// Emitted when `isCurrent` becomes true, whether or not the frame has changed.
    void caughtUp();
    void playingChanged(bool playing);
    void optionsChanged();
    void breakpointHit(const broadscope::BreakpointHit& hit);
    /// Both give a fraction from 0 to 1, and then nothing when the work is over.
    void replayProgressed(std::optional<double> done);
    void searchProgressed(std::optional<double> done);
    void failed(const QString& why);

private:
    using Reply = std::function<void()>;

    void reply(Reply call);
    void takeReply();
    void collect();
    std::uint64_t postUrgently(Worker::Task task);
    void startLoading(Worker::Task task);
    void passOnOptions();

    SourceInfo m_source;
    RunView m_view;
    RunOptions m_options;
    bool m_playing = false;
    double m_speed = 1;
    std::uint64_t m_loadTask = 0;
    std::uint64_t m_editTask = 0;
    std::uint64_t m_tasksDone = 0;
    std::optional<double> m_progress;
    std::optional<double> m_searchProgress;
    QTimer m_progressTimer;
    std::mutex m_repliesMutex;
    std::deque<Reply> m_replies;
    Worker m_worker;
};

}  // namespace broadscope::ui
