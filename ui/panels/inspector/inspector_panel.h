#pragma once

#include "ui/state/state_fwd.h"

#include <QLabel>

namespace broadscope::ui {

class FormBase;

/// Shows the form for the selected objects or weapons, or for the world if nothing is selected.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    InspectorPanel(Document& document, Selection& selection, Playback& playback, StatusMessages& messages);

private:
    void handleSelectionChange();
    void showPlayState();

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    QLabel* m_title;
    QLabel* m_playState;
    FormBase* m_objects;
    FormBase* m_weapons;
    FormBase* m_world;
};

}  // namespace broadscope::ui
