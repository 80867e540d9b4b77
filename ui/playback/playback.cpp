#include "ui/playback/playback.h"

#include "core/frame/frame.h"
#include "ui/theme/wording.h"

#include <QPointer>

#include <utility>

namespace broadscope::ui {

Playback::Playback() : m_worker([this] { QMetaObject::invokeMethod(this, &Playback::collect, Qt::QueuedConnection); })
{
    connect(&m_progressTimer, &QTimer::timeout, this, [this] {
        const std::optional<double> done = m_worker.replayProgress();
        if (std::exchange(m_progress, done) != done) Q_EMIT replayProgressed(done);
        const std::optional<double> searched = m_worker.searchProgress();
        if (std::exchange(m_searchProgress, searched) != searched) Q_EMIT searchProgressed(searched);
    });
    m_progressTimer.start(std::chrono::milliseconds(150));
}

SourceInfo Playback::source() const
{
    return {m_source.can, m_view.frame ? m_view.frame->holds : m_source.holds};
}

void Playback::load(const Level& level)
{
    m_source = simulationInfo;
    restart(level);
    m_view = {};
    Q_EMIT frameChanged();
}

void Playback::loadTrace(std::shared_ptr<const TraceSource> source)
{
    m_source = source->isLive() ? liveGameInfo : traceFileInfo;
    startLoading([source = std::move(source)](Runner& runner) { runner.loadTrace(source); });
    m_view = {};
    Q_EMIT frameChanged();
}

void Playback::restart(const Level& level)
{
    startLoading([copy = std::make_shared<Level>(level)](Runner& runner) { runner.load(std::move(*copy)); });
}

void Playback::startLoading(Worker::Task task)
{
    cancelReplay();
    m_loadTask = postUrgently(std::move(task));
    if (m_options.loop) changeOptions([](RunOptions& options) { options.loop.reset(); });
}

/// Posts a task that the user is waiting to see, and that a long search must not hold up.
std::uint64_t Playback::postUrgently(Worker::Task task)
{
    // In this order, or the worker could take the task first and then abandon the search that shows it.
    m_worker.abandonLongSearch();
    return m_worker.post(std::move(task));
}

void Playback::stopLongSearch()
{
    setPlaying(false);
    m_worker.abandonLongSearch();
}

void Playback::apply(const Edit& edit)
{
    // The frames of a loop are about to be left behind.
    if (m_options.loop && m_view.inThePast()) changeOptions([](RunOptions& options) { options.loop.reset(); });
    m_editTask =
        postUrgently([copy = std::make_shared<Edit>(edit)](Runner& runner) { runner.apply(std::move(*copy)); });
}

void Playback::place(Key key, Vec2 corner)
{
    postUrgently([key, corner](Runner& runner) { runner.place(key, corner); });
}

void Playback::setPlaying(bool playing)
{
    if (playing == m_playing) return;
    m_playing = playing;
    if (playing && m_view.atTheEnd()) m_editTask = m_worker.post([](Runner& runner) { runner.seek(0); });
    m_worker.setSpeed(playing ? m_speed : 0);
    // An edit made just before a pause has no step coming to show it.
    if (!playing) m_worker.post([](Runner& runner) { runner.showEdits(); });
    Q_EMIT playingChanged(playing);
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    if (m_playing) m_worker.setSpeed(speed);
}

void Playback::step()
{
    setPlaying(false);
    m_worker.stepOnce();
}

void Playback::stepBack()
{
    setPlaying(false);
    postUrgently(&Runner::stepBack);
}

void Playback::seek(FrameNumber number)
{
    setPlaying(false);
    postUrgently([number](Runner& runner) { runner.seek(number); });
}

void Playback::reach(FrameNumber number)
{
    setPlaying(false);
    m_editTask = postUrgently([number](Runner& runner) { runner.reach(number); });
}

void Playback::setSecondRun(SecondRun::Opener open)
{
    m_worker.post([open = std::move(open)](Runner& runner) { runner.setSecondRun(open); });
}

void Playback::resumeHere()
{
    changeOptions([](RunOptions& options) { options.loop.reset(); });
    m_worker.post(&Runner::resumeHere);
}

void Playback::recomputeQueries()
{
    m_worker.post(&Runner::recomputeQueries);
}

void Playback::withRunAsLevel(std::function<void(const Level&)> use)
{
    m_worker.post([this, use = std::move(use)](const Runner& runner) {
        std::optional<Level> level = runner.runAsLevel();
        if (level) reply([use, run = std::make_shared<Level>(std::move(*level))] { use(*run); });
    });
}

std::shared_future<std::optional<Level>> Playback::runAsLevel()
{
    const auto promise = std::make_shared<std::promise<std::optional<Level>>>();
    std::shared_future<std::optional<Level>> level = promise->get_future().share();
    m_worker.post([promise](const Runner& runner) { promise->set_value(runner.runAsLevel()); });
    return level;
}

void Playback::record(std::function<Recorded(TraceRecorder&)> work, QObject* context,
                      std::function<void(const Recorded&)> then)
{
    m_worker.post([this, work = std::move(work), then = std::move(then), alive = QPointer(context)](Runner& runner) {
        if (runner.recorder() == nullptr) return;
        const Recorded outcome = work(*runner.recorder());
        runner.catchUp();
        reply([then, outcome, alive] {
            if (alive) then(outcome);
        });
    });
}

/// Queues a call for the window's thread. It uses a lock of our own, because ThreadSanitizer cannot see Qt's.
void Playback::reply(Reply call)
{
    const std::scoped_lock lock(m_repliesMutex);
    m_replies.push_back(std::move(call));
    QMetaObject::invokeMethod(this, &Playback::takeReply, Qt::QueuedConnection);
}

void Playback::takeReply()
{
    std::unique_lock lock(m_repliesMutex);
    const Reply call = std::move(m_replies.front());
    m_replies.pop_front();
    lock.unlock();
    call();
}

void Playback::synchronise()
{
    m_worker.waitUntilIdle();
    collect();
}

void Playback::collect()
{
    Worker::Report report = m_worker.takeReport();
    const bool wasCurrent = isCurrent();
    m_tasksDone = report.tasksDone;
    if (!report.failure.empty()) {
        setPlaying(false);
        Q_EMIT failed(qs(report.failure));
    }
    if (report.hit) setPlaying(false);
    if (report.tasksDone < m_loadTask) return;
    const auto shownOf = [](const RunView& view) {
        return std::tie(view.frame, view.held, view.trace, view.auditRepeated, view.auditsRepeated, view.auditReached,
                        view.ghost);
    };
    const bool changed = shownOf(report.view) != shownOf(m_view);
    m_view = std::move(report.view);
    if (m_view.atTheEnd() && isCurrent() && !m_options.loop) setPlaying(false);
    if (changed) Q_EMIT frameChanged();
    if (!wasCurrent && isCurrent()) Q_EMIT caughtUp();
    if (report.hit) Q_EMIT breakpointHit(*report.hit);
}

void Playback::passOnOptions()
{
    m_worker.post([options = m_options](Runner& runner) { runner.setOptions(options); });
    Q_EMIT optionsChanged();
}

}  // namespace broadscope::ui
