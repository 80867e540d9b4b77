#pragma once

#include "ui/canvas/canvas.h"
#include "ui/files/map_reloader.h"
#include "ui/state/state_fwd.h"

#include <QMenu>

namespace broadscope::ui {

/// Fills the File menu.
void fillFileMenu(QMenu& menu, FileController& files, MapReloader& maps, Document& document, Selection& selection,
                  Playback& playback, SourceLoader& loader, Highlight& highlight, StatusMessages& messages,
                  Canvas& canvas);

}  // namespace broadscope::ui
