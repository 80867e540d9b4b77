#pragma once

#include "ui/state/state_fwd.h"

#include <QActionGroup>
#include <QMenu>

#include <functional>

namespace broadscope::ui {

/// Creates an action that is in no menu yet. Its object name is its text without marks, which tests look it up by.
QAction* makeCommand(QObject* parent, const QString& text, const QList<QKeySequence>& shortcuts,
                     const std::function<void()>& run);

/// Adds a command to a menu. Every command belongs in a menu, so that its shortcut can be discovered.
QAction* addCommand(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts,
                    const std::function<void()>& run);

/// Adds a checkable command. `set` is called when the user toggles it, but not when `setChecked` does.
QAction* addSwitch(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts, bool on,
                   const std::function<void(bool)>& set);

/// Adds one of a group of mutually exclusive options.
QAction* addOption(QMenu& menu, QActionGroup& group, const QString& text, const QList<QKeySequence>& shortcuts,
                   const std::function<void()>& choose);

/// Disables an action while the source cannot be edited.
void enableOnlyForLevels(QAction& action, const Document& document, const Playback& playback);

/// Gives an action a tooltip, which ends with its shortcut.
void explain(QAction& action, const QString& explanation);

}  // namespace broadscope::ui
