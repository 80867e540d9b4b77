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

void showError(QWidget* parent, const QString& title, const QString& text);

}  // namespace broadscope::ui
