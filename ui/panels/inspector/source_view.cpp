#include "ui/panels/inspector/source_view.h"

#include "core/formats/tiled/exported_properties.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

SourceView::SourceView() : m_rows(new QFormLayout(this))
{
    setAccessibleName(tr("From the map"));
    m_rows->setContentsMargins(0, 6, 0, 0);
    m_rows->setVerticalSpacing(2);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void SourceView::display(const LevelObject* object)
{
    const std::optional<Source> source =
        object != nullptr && object->source ? std::optional(*object->source) : std::nullopt;
    const std::optional<Guessed> guessed = object != nullptr ? object->guessed : std::nullopt;
    if (source == m_source && guessed == m_guessed) return;
    m_source = source;
    m_guessed = guessed;
    while (m_rows->rowCount() > 0) m_rows->removeRow(0);
    if (guessed)
        m_rows->addRow(paragraph(guessed == Guessed::Start
                                     ? tr("The map marks no start, so this player's place and size are guesses.")
                                     : tr("The map does not say how large the player is, so that is a guess.")));
    if (!source) return;
    m_rows->addRow(plainLabel(tr("From the map"), Tone::Heading));
    addFact(tr("Layer"), qs(source->layer));
    if (!source->leadsTo.empty()) addFact(tr("Leads to"), qs(source->leadsTo));
    constexpr int mostRows = 100;
    for (const ExportedProperty& property : exportedPropertiesOf(*object)) {
        if (m_rows->rowCount() < mostRows) addFact(qs(property.name), qs(property.value));
    }
}

void SourceView::addFact(const QString& name, const QString& value)
{
    constexpr int longest = 300;
    QLabel* label = plainLabel(fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 7 * fontMetrics().height()),
                               Tone::Muted);
    label->setToolTip(plainTip(name));
    QLabel* text = paragraph(value.size() > longest ? value.left(longest) + "…" : value, Tone::Normal);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setToolTip(plainTip(value.left(qsizetype{10} * longest)));
    m_rows->addRow(label, text);
}

}  // namespace broadscope::ui
