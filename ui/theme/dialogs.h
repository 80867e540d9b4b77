#pragma once

#include <QDialog>
#include <QMessageBox>

namespace broadscope::ui {

/// Asks a question with one input control, a button that names the action, and Cancel.
class Question : public QDialog {
public:
    Question(QWidget* parent, const QString& title, const QString& text, QWidget* control, const QString& action);
};

/// Shows a message box whose text is never read as HTML.
class PlainMessage : public QMessageBox {
public:
    PlainMessage(QWidget* parent, Icon icon, const QString& title, const QString& text, StandardButtons buttons = Ok);
};

/// Returns true if a text or number field has the keyboard focus.
bool isTyping();

/// Commits the text in the focused field, as Enter would.
void finishTyping();

void showError(QWidget* parent, const QString& title, const QString& text);

}  // namespace broadscope::ui
