#pragma once

#include "ui/state/lesson_runner.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace broadscope::ui {

/// Shows the list of lessons, or one step of a lesson with its title and navigation buttons.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(Playback& playback, Highlight& highlight, DebugRequests& requests, LessonRunner& lessonRunner);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* addButton(QBoxLayout& row, const QString& text, void (LessonRunner::*act)());
    void rebuildPage();
    void updateNavigation();

    Playback& m_playback;
    Highlight& m_highlight;
    DebugRequests& m_requests;
    LessonRunner& m_lessonRunner;
    QVBoxLayout* m_column;
    QWidget* m_head;
    QWidget* m_foot;
    QWidget* m_page = nullptr;
    QLabel* m_title;
    QLabel* m_place;
    QPushButton* m_back = nullptr;
    QPushButton* m_next = nullptr;
};

}  // namespace broadscope::ui
