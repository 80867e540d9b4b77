#pragma once

#include "ui/canvas/canvas.h"
#include "ui/files/file_controller.h"

#include <QMenu>

namespace broadscope::ui {

/// Adds the commands that save a report and an animation.
void addSharingCommands(QMenu& menu, const FileController& files, const Document& document, Playback& playback,
                        const SourceLoader& loader, StatusMessages& messages, Canvas& canvas);

}  // namespace broadscope::ui
