#pragma once

#include "ui/playback/session.h"

#include <QWidget>

namespace broadscope::ui {

/// Switches the engine's deliberate mistakes on and off. Put it in a scroll area.
class FaultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FaultsPanel(Session& session);
};

}  // namespace broadscope::ui
