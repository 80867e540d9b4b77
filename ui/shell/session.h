#pragma once

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/highlight.h"
#include "ui/state/level_editor.h"
#include "ui/state/level_survey.h"
#include "ui/state/navigator.h"
#include "ui/state/source_loader.h"
#include "ui/state/spoilers.h"
#include "ui/state/status_messages.h"

namespace broadscope::ui {

/// Owns the state of one window. Only the main window sees the whole: it hands each view the parts that the view uses.
///
/// The members connect to each other's signals in this order, and before any view does.
struct Session {
    Document document;
    Selection selection;
    Playback playback;
    StatusMessages messages;
    Spoilers spoilers;
    DebugRequests requests;
    Highlight highlight{document, selection, playback};
    SourceLoader loader{document, playback};
    LevelEditor editor{document, selection, playback, messages};
    Navigator navigator{selection, playback, highlight, messages};
    LevelSurvey survey{document, playback};
};

}  // namespace broadscope::ui
