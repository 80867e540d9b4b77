#include "ui/theme/number_field.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QWheelEvent>

#include <cmath>

namespace broadscope::ui {

NumberField::NumberField(const QString& name, double least, double most, Kind kind)
{
    setAccessibleName(name);
    setDecimals(kind == Kind::Whole ? 0 : 3);
    setRange(least, most);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    setFocusPolicy(Qt::StrongFocus);
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] {
        m_typing = true;
        m_mixed = false;
    });
    connect(this, &QAbstractSpinBox::editingFinished, this, [this] {
        if (m_typing) enter();
    });
}

void NumberField::display(std::optional<double> value)
{
    if (m_typing && hasFocus()) return;
    m_typing = false;
    const bool unchanged = m_mixed == !value && (m_mixed || std::abs(*value - this->value()) < 0.0005);
    if (unchanged && !text().isEmpty()) return;
    m_mixed = !value;
    lineEdit()->setPlaceholderText(m_mixed ? tr("mixed") : QString());
    setValue(value.value_or(this->value()));
}

QSize NumberField::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("00000" + suffix()) + 14, QDoubleSpinBox::sizeHint().height()};
}

QSize NumberField::minimumSizeHint() const
{
    return {fontMetrics().horizontalAdvance("0000") + 10, sizeHint().height()};
}

QString NumberField::textFromValue(double value) const
{
    return m_mixed ? QString() : QString::number(value, 'g', 11);
}

double NumberField::valueFromText(const QString& text) const
{
    return std::clamp(numberIn(text).value_or(value()), minimum(), maximum());
}

/// Accepts any number. One that is out of range is clamped later, because refusing the key would look like a fault.
QValidator::State NumberField::validate(QString& text, int& /*position*/) const
{
    if (numberIn(text)) return QValidator::Acceptable;
    static const QRegularExpression beginning("^\\s*-?[.,]?\\s*$");
    return beginning.match(QString(text).remove(suffix())).hasMatch() ? QValidator::Intermediate : QValidator::Invalid;
}

/// Ignores the wheel unless the field has the focus, so that scrolling past it cannot change it.
void NumberField::wheelEvent(QWheelEvent* event)
{
    if (hasFocus()) {
        QDoubleSpinBox::wheelEvent(event);
    } else {
        event->ignore();
    }
}

void NumberField::stepBy(int steps)
{
    if (m_mixed) return;
    QDoubleSpinBox::stepBy(steps);
    enter();
}

std::optional<double> NumberField::numberIn(QString text) const
{
    text.remove(suffix());
    // In a whole number a comma separates thousands. In any other number it is the decimal point.
    text.replace(',', decimals() == 0 ? "" : ".");
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

void NumberField::enter()
{
    m_typing = false;
    Q_EMIT entered(value());
}

}  // namespace broadscope::ui
