#pragma once

#include <QDoubleSpinBox>

#include <optional>

namespace broadscope::ui {

/// Edits a number in a level. It shows no trailing zeros, accepts a decimal point or comma, can show "mixed", and emits
/// `entered` only for the user's own input.
class NumberField : public QDoubleSpinBox {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Fractional, Whole };

    NumberField(const QString& name, double least, double most, Kind kind = Kind::Fractional);

    /// Shows a value, or "mixed" if there is none. Does nothing while the user is typing in the field.
    void display(std::optional<double> value);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    void entered(double value);

protected:
    [[nodiscard]] QString textFromValue(double value) const override;
    [[nodiscard]] double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    void wheelEvent(QWheelEvent* event) override;
    void stepBy(int steps) override;

private:
    [[nodiscard]] std::optional<double> numberIn(QString text) const;
    void enter();

    bool m_mixed = false;
    bool m_typing = false;
};

}  // namespace broadscope::ui
