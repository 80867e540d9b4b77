#pragma once

#include "ui/jobs/background_job.h"
#include "ui/state/design_marks.h"
#include "ui/state/state_fwd.h"

#include <QTimer>

#include <set>

namespace broadscope::ui {

/// Keeps what the designers' overlays draw up to date: it searches the level's reach and costs in the background after
/// each edit, and follows the player.
class LevelSurvey : public QObject {
    Q_OBJECT

public:
    /// What is on show that needs the search.
    enum class User : std::uint8_t { ReachOverlay, CostOverlay, Panel };

    LevelSurvey(const Document& document, const Playback& playback);

    [[nodiscard]] const DesignMarks& marks() const { return m_marks; }
    /// Returns why the level could not be searched, or an empty text.
    [[nodiscard]] const QString& failure() const { return m_failure; }
    [[nodiscard]] bool isBusy() const { return m_job.isRunning() || m_debounce.isActive(); }

    /// The search runs only while something uses it.
    void setUsedBy(User user, bool on);
    void start();
    void cancel();

Q_SIGNALS:
    void changed();
    void progressed(double done);

private:
    void handleLevelChange();
    void schedule();
    void measureCosts();
    void followPlayer();

    const Document& m_document;
    const Playback& m_playback;
    DesignMarks m_marks;
    QString m_failure;
    std::set<User> m_users;
    std::optional<Key> m_player;
    QTimer m_debounce;
    BackgroundJob m_job;
};

}  // namespace broadscope::ui
