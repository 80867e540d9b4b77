#include "ui/theme/dialogs.h"

#include "ui/theme/wording.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace broadscope::ui {

Question::Question(QWidget* parent, const QString& title, const QString& text, QWidget* control, const QString& action)
    : QDialog(parent)
{
    setWindowTitle(title);
    setMinimumWidth(340);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(action, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(paragraph(text, Tone::Normal));
    layout->addWidget(control);
    layout->addWidget(buttons);
    control->setFocus();
}

PlainMessage::PlainMessage(QWidget* parent, Icon icon, const QString& title, const QString& text,
                           StandardButtons buttons)
    : QMessageBox(icon, title, {}, buttons, parent)
{
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setText(text);
}

bool isTyping()
{
    const QWidget* focused = QApplication::focusWidget();
    return qobject_cast<const QLineEdit*>(focused) != nullptr ||
           qobject_cast<const QAbstractSpinBox*>(focused) != nullptr;
}

void finishTyping()
{
    if (isTyping()) QApplication::focusWidget()->clearFocus();
}

void showError(QWidget* parent, const QString& title, const QString& text)
{
    PlainMessage(parent, QMessageBox::Warning, title, text).exec();
}

}  // namespace broadscope::ui
