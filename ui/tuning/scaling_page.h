#pragma once

class QWidget;

namespace broadscope::ui {

/// Returns a page that plots tests and time against the number of objects, for the strategies that are ticked.
QWidget* makeScalingPage();

}  // namespace broadscope::ui
