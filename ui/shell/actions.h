#pragma once

#include "ui/playback/session.h"

#include <QActionGroup>
#include <QMenu>

#include <functional>

namespace broadscope::ui {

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
void keepToLevels(QAction& action, const Session& session);

/// A tooltip that ends with the shortcut.
void explain(QAction& action, const QString& explanation);

}  // namespace broadscope::ui
