#pragma once

#include "core/level/problems.h"
#include "ui/playback/session.h"

#include <QTimer>
#include <QVBoxLayout>
#include <QWidget>

namespace broadscope::ui {

/// The level's warnings, kept up to date as it is edited. Put it in a scroll area.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Session& session);

Q_SIGNALS:
    void countChanged(std::size_t count);

private:
    void inspect();
    QWidget* makeCard(std::size_t index);
    /// The problem on a card, if it is still the one that the card describes.
    const Problem* stillThere(std::size_t index);

    Session& m_session;
    QVBoxLayout* m_layout;
    QTimer m_settling;
    std::vector<Problem> m_problems;
};

}  // namespace broadscope::ui
