#pragma once

#include "ui/playback/session.h"

#include <QLabel>

namespace broadscope::ui {

/// All that is known of the selected object's root node, or of the node last clicked. Put it in a scroll area.
class NodePanel : public QLabel {
    Q_OBJECT

public:
    explicit NodePanel(Session& session);

private:
    void refresh();

    Session& m_session;
};

}  // namespace broadscope::ui
