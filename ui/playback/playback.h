#pragma once

#include "ui/playback/worker.h"

#include <QObject>

namespace broadscope::ui {

/// The window's side of the simulation: controls in, frames out.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    /// Null while a level is being loaded.
    [[nodiscard]] const FramePtr& frame() const { return m_frame; }
    [[nodiscard]] bool isPlaying() const { return m_playing; }
    [[nodiscard]] double speed() const { return m_speed; }

    /// Whether the frame shows every edit made so far.
    [[nodiscard]] bool isCurrent() const { return m_tasksDone >= m_editTask; }

    /// Another level. The old one's frames mean nothing now.
    void load(const Level& level);
    void restart(const Level& level);
    void apply(const Edit& edit);
    void place(Key key, Vec2 corner);

    void setPlaying(bool playing);
    void setSpeed(double speed);
    /// Pauses first.
    void step();
    void setButtons(Buttons buttons) { m_worker.setButtons(buttons); }
    void setHeld(std::vector<Key> held) { m_worker.setHeld(std::move(held)); }

    /// Waits for the worker to catch up and takes its frame, so that tests need no timing.
    void synchronise();

Q_SIGNALS:
    void frameChanged();
    void playingChanged(bool playing);
    void failed(const QString& why);

private:
    void collect();

    FramePtr m_frame;
    bool m_playing = false;
    double m_speed = 1;
    std::uint64_t m_loadTask = 0;
    std::uint64_t m_editTask = 0;
    std::uint64_t m_tasksDone = 0;
    Worker m_worker;
};

}  // namespace broadscope::ui
