#pragma once

#include "ui/state/state_fwd.h"

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// Adds play, step, restart and speed to the menu and the toolbar.
void fillSimulationMenu(QMenu& menu, QToolBar& bar, Playback& playback, SourceLoader& loader);

}  // namespace broadscope::ui
