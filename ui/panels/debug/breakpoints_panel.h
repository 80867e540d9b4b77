#pragma once

#include "core/analysis/breakpoint.h"
#include "ui/state/state_fwd.h"

#include <QListWidget>
#include <QMenu>

namespace broadscope::ui {

/// Lists the breakpoints, and lets the user add, disable and remove them.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    BreakpointsPanel(Document& document, Selection& selection, Playback& playback, Highlight& highlight);

private:
    void fillMenu(QMenu& menu);
    void offerFindings(QMenu& menu);
    QAction* offer(QMenu& menu, const QString& text, const QString& title,
                   const decltype(Breakpoint::condition)& condition);
    void askForCounter(Counter counter);
    void add(const QString& title, const decltype(Breakpoint::condition)& condition);
    void showBreakpoints();

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    QListWidget* m_list;
};

}  // namespace broadscope::ui
