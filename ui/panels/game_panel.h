#pragma once

#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QLineEdit>

namespace broadscope::ui {

class Dock;

/// What a captured game said: of the selected objects, of this frame, and of itself.
class GamePanel : public QWidget {
    Q_OBJECT

public:
    GamePanel(Dock& dock, Selection& selection, Playback& playback, StatusMessages& messages);

private:
    void refresh();
    void selectTyped();

    Selection& m_selection;
    Playback& m_playback;
    StatusMessages& m_messages;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_facts = new QLabel;
};

}  // namespace broadscope::ui
