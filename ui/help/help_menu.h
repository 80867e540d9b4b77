#pragma once

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// Fills the Help menu, and puts the legend on `overlayBar`.
void fillHelpMenu(QMenu& menu, QToolBar& overlayBar, QWidget& window);

}  // namespace broadscope::ui
