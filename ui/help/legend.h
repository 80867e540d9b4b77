#pragma once

#include <QWidget>

namespace broadscope::ui {

/// Every mark on the canvas and in the panels, beside what it means.
QWidget* makeLegend();

}  // namespace broadscope::ui
