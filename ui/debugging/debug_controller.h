#pragma once

#include "core/analysis/breakpoint.h"
#include "ui/debugging/expected_pairs.h"
#include "ui/debugging/run_comparison.h"
#include "ui/files/file_controller.h"
#include "ui/workspaces/workspaces.h"

#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

/// Provides the Debug menu and the history strip under the canvas, and responds to breakpoints and findings.
class DebugController : public QObject {
    Q_OBJECT

public:
    DebugController(Document& document, Selection& selection, Playback& playback, Navigator& navigator,
                    const SourceLoader& loader, Spoilers& spoilers, DebugRequests& requests, StatusMessages& messages,
                    FileController& files, Workspaces& workspaces, Banners& banners);

    void addControls(QMenu& menu, QToolBar& strip);

private:
    void addHistoryControls(QMenu& menu, QToolBar& strip);
    void addBudgetOptions(QMenu& menu);
    void showFaults();
    void showHit(const BreakpointHit& hit);
    void saveRun();
    void shrinkTo(const Finding& finding);
    void saveCutOf(const Finding& finding);

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Navigator& m_navigator;
    const SourceLoader& m_loader;
    Spoilers& m_spoilers;
    StatusMessages& m_messages;
    FileController& m_files;
    Workspaces& m_workspaces;
    Banners& m_banners;
    ExpectedPairs m_expected;
    RunComparison m_comparison;
    std::optional<FrameNumber> m_hitOn;  ///< The frame of the breakpoint that the status line is reporting, if any.
};

}  // namespace broadscope::ui
