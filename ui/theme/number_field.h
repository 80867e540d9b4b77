#pragma once

#include <QDoubleSpinBox>

#include <optional>

namespace broadscope::ui {

/// A spin box for level values. It shows no trailing zeros, takes a decimal point or comma, can show that a selection's
/// values differ, and reports only what the user has entered.
class NumberField : public QDoubleSpinBox {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Fractional, Whole };

    NumberField(const QString& name, double least, double most, Kind kind = Kind::Fractional);

    /// Nothing stands for several different values. Leaves alone a number that is being typed.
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
