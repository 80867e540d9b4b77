#pragma once

#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QLineEdit>

namespace broadscope::ui {

class Dock;

/// Shows what a captured game reported about the selected objects, the current frame and its own rules.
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
