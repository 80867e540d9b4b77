#pragma once

#include "ui/shell/files.h"
#include "ui/shell/workspaces.h"

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// The Debug menu, the strip of history under the canvas, and what follows when the debugger has something to say.
class Debugging : public QObject {
    Q_OBJECT

public:
    Debugging(Session& session, Files& files, Workspaces& workspaces, Banners& banners);

    void addControls(QMenu& menu, QToolBar& strip);

private:
    void addHistoryControls(QMenu& menu, QToolBar& strip);
    void addBudgetOptions(QMenu& menu);
    void showFaults();
    void showHit(const BreakpointHit& hit);
    void saveRun();
    void shrinkTo(const Finding& finding);

    Session& m_session;
    Files& m_files;
    Workspaces& m_workspaces;
    Banners& m_banners;
    std::optional<FrameNumber> m_hitOn;  ///< While the status line tells of a breakpoint.
};

}  // namespace broadscope::ui
