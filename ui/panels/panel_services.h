#pragma once

#include "ui/state/state_fwd.h"

#include <QWidget>

#include <tuple>

namespace broadscope::ui {

class Canvas;
class Dock;

/// Everything that a panel's constructor can ask for, besides its `Dock`. No panel sees this tuple itself.
using PanelServices = std::tuple<Document&, Selection&, Playback&, Highlight&, LevelEditor&, Navigator&, SourceLoader&,
                                 Spoilers&, DebugRequests&, StatusMessages&, LessonRunner&, LevelSurvey&, Canvas&>;

/// Constructs a panel, passing each parameter of its constructor the service of that type.
///
/// The panel's own source file instantiates this with the definition in create_panel.h. The table of panels therefore
/// needs only the name of the class, and a panel needs no header.
template <typename Panel>
QWidget* createPanel(Dock& dock, const PanelServices& services);

}  // namespace broadscope::ui
