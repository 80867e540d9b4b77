#pragma once

#include "ui/state/state_fwd.h"

#include <QLabel>

namespace broadscope::ui {

class FormBase;

/// The form for whatever is selected: objects, weapons, or with nothing selected the world. Put it in a scroll area.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    InspectorPanel(Document& document, Selection& selection, Playback& playback, StatusMessages& messages);

private:
    void takeSelection();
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
