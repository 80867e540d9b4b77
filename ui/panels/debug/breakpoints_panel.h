#pragma once

#include "ui/playback/session.h"

#include <QListWidget>
#include <QMenu>

namespace broadscope::ui {

/// The reasons for play to pause by itself.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    explicit BreakpointsPanel(Session& session);

private:
    void fillMenu(QMenu& menu);
    void offerFindings(QMenu& menu);
    QAction* offer(QMenu& menu, const QString& text, const QString& title,
                   const decltype(Breakpoint::condition)& condition);
    void askForCounter(Counter counter);
    void add(const QString& title, const decltype(Breakpoint::condition)& condition);
    void showBreakpoints();

    Session& m_session;
    QListWidget* m_list;
};

}  // namespace broadscope::ui
