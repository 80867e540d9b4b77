#pragma once

#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QFormLayout>
#include <QLineEdit>

#include <functional>
#include <vector>

namespace broadscope::ui {

/// Provides the parts of a form that do not depend on what it edits.
class FormBase : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FormBase)

public:
    FormBase();

    /// Updates every field from the items being edited.
    virtual void refresh() = 0;

    void addHeading(const QString& text);
    void addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& fields);
    /// Adds a widget under all the rows. Wrapping text must go here: Qt 6.4's form layout writes out of bounds if it
    /// has both such text and hidden rows.
    void addBelow(QWidget* widget);

protected:
    static QComboBox* makeCombo();
    static void setChoices(QComboBox& combo, const QStringList& names);

    [[nodiscard]] QFormLayout& rows() const { return *m_rows; }

private:
    QFormLayout* m_rows;
    QVBoxLayout* m_column;
};

/// Returns an accessor for a member, which may be nested: `member(&LevelObject::box, &Box::x)`.
template <typename... Members>
auto member(Members... path)
{
    return [=](auto& item) -> auto&
    {
        return (item.*....*path);
    };
}

/// Binds fields to the members of one or more items. A field shows "mixed" if the items differ, and editing it sets
/// them all.
template <typename Item>
class Form : public FormBase {
    Q_DECLARE_TR_FUNCTIONS(Form)

public:
    using Items = std::vector<const Item*>;
    using Change = std::function<void(Item&)>;

    void refresh() override
    {
        const Items all = items();
        if (all.empty()) return;
        for (const auto& show : m_shows) show(all);
    }

protected:
    [[nodiscard]] virtual Items items() const = 0;

    /// Applies `change` to every item, as one undo step.
    virtual void change(const QString& what, const Change& change) = 0;

    template <typename Get>
    static auto common(const Items& all, Get get) -> std::optional<std::decay_t<decltype(get(*all.front()))>>
    {
        const auto& first = get(*all.front());
        if (std::ranges::all_of(all, [&](const Item* item) { return get(*item) == first; })) return first;
        return std::nullopt;
    }

    template <typename Get, typename Set>
    NumberField* numberBy(const QString& name, double least, double most, NumberField::Kind kind, Get get, Set set)
    {
        auto* field = new NumberField(name, least, most, kind);
        onRefresh([=](const Items& all) {
            field->display(common(all, [&](const Item& item) { return static_cast<double>(get(item)); }));
        });
        connect(field, &NumberField::entered, this,
                [=, this](double value) { change(name, [&](Item& item) { set(item, value); }); });
        return field;
    }

    template <typename Member>
    NumberField* number(const QString& name, double least, double most, Member at)
    {
        using Number = std::decay_t<decltype(at(std::declval<Item&>()))>;
        return numberBy(name, least, most,
                        std::is_integral_v<Number> ? NumberField::Kind::Whole : NumberField::Kind::Fractional, at,
                        [at](Item& item, double value) { at(item) = static_cast<Number>(value); });
    }

    template <typename Get, typename Set>
    QCheckBox* flagBy(const QString& name, Get get, Set set)
    {
        auto* box = new QCheckBox(name);
        box->setAccessibleName(name);
        onRefresh([=](const Items& all) {
            const std::optional<bool> on = common(all, get);
            box->setTristate(!on);
            box->setCheckState(on.value_or(false) ? Qt::Checked : Qt::Unchecked);
            if (!on) box->setCheckState(Qt::PartiallyChecked);
        });
        connect(box, &QCheckBox::clicked, this,
                [=, this](bool on) { change(name, [&](Item& item) { set(item, on); }); });
        return box;
    }

    template <typename Member>
    QCheckBox* flag(const QString& name, Member at)
    {
        return flagBy(name, at, [at](Item& item, bool on) { at(item) = on; });
    }

    /// Creates a combo box. `get` and `set` use indices into the list that `names` returns.
    template <typename Get, typename Set>
    QComboBox* choiceBy(const QString& name, const std::function<QStringList()>& names, Get get, Set set)
    {
        QComboBox* combo = makeCombo();
        combo->setAccessibleName(name);
        onRefresh([=](const Items& all) {
            setChoices(*combo, names());
            combo->setCurrentIndex(
                common(all, [&](const Item& item) { return static_cast<int>(get(item)); }).value_or(-1));
        });
        connect(combo, &QComboBox::activated, this,
                [=, this](int place) { change(name, [&](Item& item) { set(item, place); }); });
        return combo;
    }

    template <typename Enum>
    static QStringList titlesOf()
    {
        QStringList titles;
        for (const std::string_view name : namesOf(Enum{})) titles << titled(name);
        return titles;
    }

    template <typename Member>
    QComboBox* choice(const QString& name, Member at)
    {
        using Enum = std::decay_t<decltype(at(std::declval<Item&>()))>;
        return choiceBy(name, titlesOf<Enum>, at, [at](Item& item, int place) { at(item) = static_cast<Enum>(place); });
    }

    /// Creates a text field. `enter` receives the text and makes the change itself, because it may refuse the text.
    template <typename Get>
    QLineEdit* text(const QString& name, const QString& whenEmpty, Get get,
                    const std::function<void(const std::string&)>& enter)
    {
        auto* field = new QLineEdit;
        field->setAccessibleName(name);
        onRefresh([=](const Items& all) {
            if (field->hasFocus() && field->isModified()) return;
            const std::optional<std::string> value = common(all, get);
            field->setText(qs(value.value_or("")));
            field->setPlaceholderText(value ? whenEmpty : tr("mixed"));
        });
        connect(field, &QLineEdit::editingFinished, this, [=, this] {
            if (!field->isModified()) return;
            field->setModified(false);
            enter(field->text().trimmed().toStdString());
            refresh();
        });
        return field;
    }

    /// Shows the most recently added row only while `wanted` is true for every item.
    void onlyIf(const std::function<bool(const Item&)>& wanted)
    {
        onRefresh([this, wanted, row = rows().rowCount() - 1](const Items& all) {
            rows().setRowVisible(row, std::ranges::all_of(all, [&](const Item* item) { return wanted(*item); }));
        });
    }

    void onRefresh(std::function<void(const Items&)> show) { m_shows.push_back(std::move(show)); }

private:
    std::vector<std::function<void(const Items&)>> m_shows;
};

}  // namespace broadscope::ui
