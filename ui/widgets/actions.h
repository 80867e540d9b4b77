#pragma once

#include "ui/state/state_fwd.h"

#include <QActionGroup>
#include <QMenu>

#include <functional>

namespace broadscope::ui {

/// Creates an action that is in no menu yet. Its object name is its text without marks, which tests look it up by.
QAction* makeCommand(QObject* parent, const QString& text, const QList<QKeySequence>& shortcuts,
                     const std::function<void()>& run);

/// Every action is in a menu with its shortcut. Its object name is its text without marks, which tests look it up by.
QAction* addCommand(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts,
                    const std::function<void()>& run);

/// `set` is called when the user flips it, and not when `setChecked` does.
QAction* addSwitch(QMenu& menu, const QString& text, const QList<QKeySequence>& shortcuts, bool on,
                   const std::function<void(bool)>& set);

/// One of several that exclude each other.
QAction* addOption(QMenu& menu, QActionGroup& group, const QString& text, const QList<QKeySequence>& shortcuts,
                   const std::function<void()>& choose);

/// For what has no meaning in a trace.
void enableOnlyForLevels(QAction& action, const Document& document, const Playback& playback);

/// A tooltip that ends with the shortcut.
void explain(QAction& action, const QString& explanation);

}  // namespace broadscope::ui
