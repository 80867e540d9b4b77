#pragma once

#include "core/analysis/finding.h"
#include "core/frame/source_info.h"
#include "core/history/game_contents.h"
#include "ui/panels/panel_services.h"
#include "ui/widgets/dock.h"

#include <cstdint>
#include <span>

namespace broadscope::ui {

/// A place for one group of tabbed docks. The side columns have up to three each, counted from the top.
enum class DockGroup : std::uint8_t { None, Left1, Left2, Left3, Right1, Right2, Right3, Bottom };

/// Says where a panel goes in the default layout of one workspace.
struct PanelPlace {
    DockGroup group = DockGroup::None;  ///< With `None`, the panel stays closed until the user opens it.
    int tab = 99;                       ///< The lowest in a group is its front tab. The default puts the panel last.
    bool closed = false;                ///< The panel has this place, but starts closed.
};

/// Describes one panel. The rest of the window knows nothing else about it.
struct PanelInfo {                // NOLINT(*.Padding): there are only a few, and this order reads best in the table.
    const char* title = nullptr;  ///< Untranslated. It also names the dock in saved layouts, so it must never change.
    QWidget* (*create)(Dock&, const PanelServices&) = nullptr;
    Dock::Scrolling scrolling = Dock::Scrolling::Own;
    bool (*needs)(const SourceInfo&) = nullptr;  ///< Says if the panel suits a source. Null means that it suits all.
    bool GameContents::*needsSent = nullptr;     ///< For a captured game, it is hidden until the game has sent this.
    bool (*opensFor)(const Finding&) = nullptr;  ///< Says if selecting a finding brings the panel to the front.
    PanelPlace design;
    PanelPlace debug;
    PanelPlace game;
    PanelPlace learn;
    bool isTall = false;       ///< At the bottom of the window, it opens with more room than the others.
    bool holdsLesson = false;  ///< Each lesson step opens the panel, and presentation mode enlarges its text most.

    [[nodiscard]] const PanelPlace& placeIn(Workspace workspace) const;
};

/// Returns every panel, in the order of View > Panels.
std::span<const PanelInfo> panelTable();

}  // namespace broadscope::ui
