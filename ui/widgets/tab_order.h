#pragma once

#include <QWidget>

namespace broadscope::ui {

/// Moves the keyboard focus to the next or previous control: the main toolbar first, then each column from left to
/// right. The order is worked out on each call, because docks can be moved. Returns false if no such control has the
/// focus.
bool moveFocusInReadingOrder(QWidget& window, bool next);

}  // namespace broadscope::ui
