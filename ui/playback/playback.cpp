#include "ui/playback/playback.h"

#include "ui/theme/wording.h"

namespace broadscope::ui {

Playback::Playback() : m_worker([this] { QMetaObject::invokeMethod(this, &Playback::collect, Qt::QueuedConnection); })
{}

void Playback::load(const Level& level)
{
    restart(level);
    m_frame = nullptr;
    Q_EMIT frameChanged();
}

void Playback::restart(const Level& level)
{
    m_loadTask =
        m_worker.post([copy = std::make_shared<Level>(level)](Runner& runner) { runner.load(std::move(*copy)); });
}

void Playback::apply(const Edit& edit)
{
    m_editTask =
        m_worker.post([copy = std::make_shared<Edit>(edit)](Runner& runner) { runner.apply(std::move(*copy)); });
}

void Playback::place(Key key, Vec2 corner)
{
    m_worker.post([key, corner](Runner& runner) { runner.place(key, corner); });
}

void Playback::setPlaying(bool playing)
{
    if (playing == m_playing) return;
    m_playing = playing;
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

void Playback::synchronise()
{
    m_worker.waitUntilIdle();
    collect();
}

void Playback::collect()
{
    const Worker::Report report = m_worker.takeReport();
    if (!report.failure.empty()) {
        setPlaying(false);
        Q_EMIT failed(qs(report.failure));
    }
    m_tasksDone = report.tasksDone;
    if (report.tasksDone < m_loadTask || report.frame == m_frame) return;
    m_frame = report.frame;
    Q_EMIT frameChanged();
}

}  // namespace broadscope::ui
