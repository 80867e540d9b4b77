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

    void showOnly(const QList<QAction*>& wanted);

    QList<QAction*> type;
    QList<QAction*> role;
    QList<QAction*> tileSize;
    QList<QAction*> scatter;
    QList<QAction*> shape;
    QList<QAction*> probe;
    QList<QAction*> snap;
    QAction* snapSwitch = nullptr;

private:
    QAction* addLabel(const QString& text);
    template <typename Number>
    QAction* addNumber(const QString& name, double least, double most, Number& target);
    QAction* addTypeChoice(Document& document);
    /// Adds a combo box whose items are the values of `target`, in order.
    template <typename Enum>
    QAction* addChoice(const QString& name, const QString& tip, const QStringList& items, Enum& target);

    QToolBar& m_bar;
    const ToolSettings& m_settings;
    QList<QAction*> m_wanted;
};

}  // namespace broadscope::ui
