#include "ui/widgets/actions.h"

#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

QAction* makeCommand(QObject* parent, const QString& text, const QList<QKeySequence>& shortcuts,
                     const std::function<void()>& run)
{
    auto* action = new QAction(text, parent);
    action->setObjectName(QString(text).remove('&').remove("…"));
    action->setShortcuts(shortcuts);
    action->setIconVisibleInMenu(false);
    if (run) QObject::connect(action, &QAction::triggered, action, run);
    return action;
}

QAction* addCommand(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts,
                    const std::function<void()>& run)
{
    QAction* action = makeCommand(&menu, text, shortcuts, run);
    menu.addAction(action);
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

void enableOnlyForLevels(QAction& action, const Document& document, const Playback& playback)
{
    QObject::connect(&document, &Document::opened, &action, [&] { action.setEnabled(playback.source().can.edit); });
}

void explain(QAction& action, const QString& explanation)
{
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(plainTip(keys.isEmpty() ? explanation : explanation + "  [" + keys + ']'));
}

}  // namespace broadscope::ui
