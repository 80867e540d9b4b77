#pragma once

#include "ui/canvas/canvas.h"
#include "ui/shell/map_follower.h"
#include "ui/shell/workspaces.h"

#include <QMenu>
#include <QToolBar>

/// One file each. A menu owns its actions, and puts those that need a button on a bar.
namespace broadscope::ui {

void fillFileMenu(QMenu& menu, Files& files, MapFollower& maps, Session& session, Canvas& canvas);
void addExchangeCommands(QMenu& menu, const Files& files, Session& session, QWidget& window);
void fillViewMenu(QMenu& menu, QToolBar& overlayBar, Canvas& canvas, const Session& session,
                  const Workspaces& workspaces);
void fillSimulationMenu(QMenu& menu, QToolBar& bar, Session& session);
void fillBroadPhaseMenu(QMenu& menu, QToolBar& bar, Session& session);
void fillHelpMenu(QMenu& menu, QToolBar& overlayBar, QWidget& window);

}  // namespace broadscope::ui
