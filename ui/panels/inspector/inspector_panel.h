#pragma once

#include "ui/playback/session.h"

#include <QLabel>

namespace broadscope::ui {

class FormBase;

/// The form for whatever is selected: objects, weapons, or with nothing selected the world. Put it in a scroll area.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Session& session);

private:
    void takeSelection();
    void showPlayState();

    Session& m_session;
    QLabel* m_title;
    QLabel* m_playState;
    FormBase* m_objects;
    FormBase* m_weapons;
    FormBase* m_world;
};

}  // namespace broadscope::ui
