#pragma once

#include <QObject>
#include <QString>

namespace broadscope::ui {

/// Carries one-line messages from anywhere in the window to the status line.
class StatusMessages : public QObject {
    Q_OBJECT

public:
    /// Replaces the current message with plain text. Empty text clears it.
    void show(const QString& text) { Q_EMIT shown(text); }

Q_SIGNALS:
    void shown(const QString& text);
};

}  // namespace broadscope::ui
