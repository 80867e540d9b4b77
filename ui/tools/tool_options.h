#pragma once

#include "ui/state/state_fwd.h"
#include "ui/tools/tool_settings.h"

#include <QLabel>
#include <QToolBar>

namespace broadscope::ui {

/// Creates the controls on the bar under the canvas, in groups that each tool can choose from.
class ToolOptions : public QObject {
    Q_OBJECT

public:
    ToolOptions(Document& document, ToolSettings& settings, QToolBar& bar);

    void showOnly(const QList<QAction*>& wanted) const;

    QList<QAction*> type;
    QList<QAction*> role;
    QList<QAction*> tileSize;
    QList<QAction*> scatter;
    QList<QAction*> snap;
    QAction* snapSwitch = nullptr;

private:
    QAction* addLabel(const QString& text);
    template <typename Number>
    QAction* addNumber(const QString& name, double least, double most, Number& target);
    QAction* addTypeChoice(Document& document);
    QAction* addRoleChoice(Role& target);

    QToolBar& m_bar;
};

}  // namespace broadscope::ui
