#pragma once

#include "ui/files/file_controller.h"
#include "ui/state/state_fwd.h"

namespace broadscope::ui {

/// Asks for a trace's path, and suggests the open file's name followed by `ending`. Returns an empty string if
/// cancelled.
QString askWhereToSaveTrace(const FileController& files, QWidget& window, const QString& title, const QString& ending);

/// Asks for a path, and saves the open trace or the simulation's run so far as a trace. Returns true if it was saved.
bool saveAsTrace(Playback& playback, SourceLoader& loader, StatusMessages& messages, const FileController& files,
                 QWidget& window);

}  // namespace broadscope::ui
