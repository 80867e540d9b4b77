#include "ui/panels/inspector/form.h"

#include <QWheelEvent>

namespace broadscope::ui {
namespace {

/// Ignores the wheel, so that scrolling the form cannot change a choice.
class NoWheelCombo : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

FormBase::FormBase() : m_rows(new QFormLayout), m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(0, 0, 0, 0);
    m_column->addLayout(m_rows);
    m_rows->setContentsMargins(0, 0, 0, 0);
    m_rows->setVerticalSpacing(4);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void FormBase::addHeading(const QString& text)
{
    QLabel* heading = plainLabel(text, Tone::Heading);
    heading->setContentsMargins(0, 6, 0, 0);
    m_rows->addRow(heading);
}

void FormBase::addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& fields)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    for (QWidget* field : fields) {
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(field, 1);
    }
    QLabel* name = plainLabel(label, Tone::Muted);
    name->setToolTip(plainTip(tip));
    row->setToolTip(plainTip(tip));
    m_rows->addRow(name, row);
}

void FormBase::addBelow(QWidget* widget)
{
    m_column->addWidget(widget);
}

QComboBox* FormBase::makeCombo()
{
    auto* combo = new NoWheelCombo;
    combo->setPlaceholderText(tr("mixed"));
    combo->setFocusPolicy(Qt::StrongFocus);
    return combo;
}

void FormBase::setChoices(QComboBox& combo, const QStringList& names)
{
    bool same = combo.count() == names.size();
    for (int i = 0; same && i < combo.count(); ++i) same = combo.itemText(i) == names[i];
    if (same) return;
    combo.clear();
    combo.addItems(names);
}

}  // namespace broadscope::ui
