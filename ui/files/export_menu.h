#pragma once

#include "ui/files/file_controller.h"

#include <QMenu>

namespace broadscope::ui {

/// Adds the commands that exchange levels and collision layers with other programs.
void addExchangeCommands(QMenu& menu, const FileController& files, Document& document, StatusMessages& messages,
                         QWidget& window);

}  // namespace broadscope::ui
