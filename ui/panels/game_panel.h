#pragma once

#include "ui/playback/session.h"

#include <QLabel>
#include <QLineEdit>

namespace broadscope::ui {

/// What a captured game said: of the selected objects, of this frame, and of itself.
class GamePanel : public QWidget {
    Q_OBJECT

public:
    explicit GamePanel(Session& session);

    void startSearch();

private:
    void refresh();
    void selectTyped();

    Session& m_session;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_facts = new QLabel;
};

}  // namespace broadscope::ui
