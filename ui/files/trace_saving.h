#pragma once

#include "ui/files/file_controller.h"
#include "ui/state/state_fwd.h"

namespace broadscope::ui {

/// Asks for a path, and saves the open trace or the simulation's run so far as a trace. Returns true if it was saved.
bool saveAsTrace(Playback& playback, SourceLoader& loader, StatusMessages& messages, const FileController& files,
                 QWidget& window);

}  // namespace broadscope::ui
