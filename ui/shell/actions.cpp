#include "ui/shell/actions.h"

#include "ui/theme/wording.h"

namespace broadscope::ui {

QAction* addCommand(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts,
                    const std::function<void()>& run)
{
    QAction* action = menu.addAction(text);
    action->setObjectName(QString(text).remove('&').remove("…"));
    action->setShortcuts(shortcuts);
    action->setIconVisibleInMenu(false);
    if (run) QObject::connect(action, &QAction::triggered, action, run);
    return action;
}

QAction* addSwitch(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts, bool on,
                   const std::function<void(bool)>& set)
{
    QAction* action = addCommand(menu, text, shortcuts, {});
    action->setCheckable(true);
    action->setChecked(on);
    QObject::connect(action, &QAction::triggered, action, set);
    return action;
}

QAction* addOption(QMenu& menu, QActionGroup& group, const QString& text, const QList<QKeySequence>& shortcuts,
                   const std::function<void()>& choose)
{
    QAction* action = group.addAction(addCommand(menu, text, shortcuts, choose));
    action->setCheckable(true);
    return action;
}

void keepToLevels(QAction& action, const Session& session)
{
    QObject::connect(&session, &Session::opened, &action, [&] { action.setEnabled(!session.trace()); });
}

void explain(QAction& action, const QString& explanation)
{
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(plainTip(keys.isEmpty() ? explanation : explanation + "  [" + keys + ']'));
}

}  // namespace broadscope::ui
