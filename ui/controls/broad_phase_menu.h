#pragma once

#include "ui/state/state_fwd.h"
#include "ui/workspaces/workspaces.h"

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// Adds the strategy and its settings to the menu and the toolbar.
void fillBroadPhaseMenu(QMenu& menu, QToolBar& bar, Document& document, Playback& playback,
                        const Workspaces& workspaces);

}  // namespace broadscope::ui
