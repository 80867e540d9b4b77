#pragma once

#include <QWidget>

namespace broadscope::ui {

/// Creates the legend, which explains every mark on the canvas and in the panels.
QWidget* makeLegend();

}  // namespace broadscope::ui
