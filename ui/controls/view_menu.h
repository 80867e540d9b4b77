#pragma once

#include "ui/canvas/canvas.h"
#include "ui/workspaces/workspaces.h"

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// Fills the View menu with the overlays, the themes and the camera commands. The overlays also go on `overlayBar`.
void fillViewMenu(QMenu& menu, QToolBar& overlayBar, Canvas& canvas, const Document& document, Playback& playback,
                  const Workspaces& workspaces);

}  // namespace broadscope::ui
