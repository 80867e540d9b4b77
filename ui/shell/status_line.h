#pragma once

#include "ui/canvas/canvas.h"
#include "ui/state/state_fwd.h"
#include "ui/widgets/dock.h"

#include <QLabel>
#include <QStatusBar>
#include <QToolButton>

namespace broadscope::ui {

/// Shows the current frame, the latest message, what is under the pointer, and the panels' counts.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Playback& playback, StatusMessages& messages, Canvas& canvas);

    /// Adds a button that shows the count which a panel reports to its dock, and opens that dock.
    void addCountButton(Dock& dock);

    [[nodiscard]] QString message() const { return m_message->text(); }

private:
    QToolButton* addHiddenButton(const QString& iconName);
    void showFrame();
    void showPointer();

    Playback& m_playback;
    Canvas& m_canvas;
    QLabel* m_frame;
    QLabel* m_message;
    QLabel* m_pointer;
    QToolButton* m_replay = nullptr;
};

}  // namespace broadscope::ui
