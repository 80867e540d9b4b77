#pragma once

#include "ui/canvas/canvas.h"

#include <QLabel>
#include <QStatusBar>
#include <QToolButton>

namespace broadscope::ui {

/// The frame, the latest message, and what is under the pointer.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Session& session, Canvas& canvas);

    void showProblemCount(std::size_t count);
    void showFindingCount(std::size_t count);
    [[nodiscard]] QString message() const { return m_message->text(); }

Q_SIGNALS:
    void problemsClicked();
    void findingsClicked();

private:
    void showFrame();
    void showPointer();

    Session& m_session;
    Canvas& m_canvas;
    QLabel* m_frame;
    QLabel* m_message;
    QLabel* m_pointer;
    QToolButton* m_problems;
    QToolButton* m_findings;
    QToolButton* m_replay;
};

}  // namespace broadscope::ui
