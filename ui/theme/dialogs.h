#pragma once

#include <QDialog>
#include <QMessageBox>

namespace broadscope::ui {

/// A question with one control under it, a button that says what it does, and Cancel.
class Question : public QDialog {
public:
    Question(QWidget* parent, const QString& title, const QString& text, QWidget* control, const QString& action);
};

/// A message box whose words are never read as HTML.
class PlainMessage : public QMessageBox {
public:
    PlainMessage(QWidget* parent, Icon icon, const QString& title, const QString& text, StandardButtons buttons = Ok);
};

/// Whether a text or number field has the keyboard.
bool isTyping();

/// Makes a field take what has been typed into it, as Enter would.
void finishTyping();

void showError(QWidget* parent, const QString& title, const QString& text);

}  // namespace broadscope::ui
