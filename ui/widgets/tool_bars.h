#pragma once

#include <QToolBar>

namespace broadscope::ui {

/// Creates a fixed toolbar. `name` identifies it in saved layouts, and `title` names it for screen readers.
QToolBar* makeBar(const QString& name, const QString& title);

/// Pushes whatever is added next to the right-hand end of the bar.
void addSpacer(QToolBar& bar);

}  // namespace broadscope::ui
