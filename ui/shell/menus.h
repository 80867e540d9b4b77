#pragma once

#include "ui/canvas/canvas.h"
#include "ui/shell/files.h"
#include "ui/shell/workspaces.h"

#include <QMenu>
#include <QToolBar>

/// One file each. A menu owns its actions, and puts those that need a button on a bar.
namespace broadscope::ui {

void fillFileMenu(QMenu& menu, Files& files, Session& session, Canvas& canvas);
void fillViewMenu(QMenu& menu, QToolBar& overlayBar, Canvas& canvas, const Session& session,
                  const Workspaces& workspaces);
void fillSimulationMenu(QMenu& menu, QToolBar& bar, Session& session);
void fillBroadPhaseMenu(QMenu& menu, QToolBar& bar, Session& session);
void fillHelpMenu(QMenu& menu, QToolBar& overlayBar, QWidget& window);

}  // namespace broadscope::ui
