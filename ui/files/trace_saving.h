#pragma once

#include "ui/files/file_controller.h"
#include "ui/state/state_fwd.h"

namespace broadscope::ui {

/// Asks where, and saves the open trace, or the sandbox's run so far, as a trace. Returns whether it did.
bool saveAsTrace(Playback& playback, SourceLoader& loader, StatusMessages& messages, const FileController& files,
                 QWidget& window);

}  // namespace broadscope::ui
