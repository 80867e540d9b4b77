#include "ui/files/import/import_dialog.h"

#include "core/base/text.h"
#include "core/formats/load_level.h"
#include "core/formats/map/level_from_map.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>
#include <QScreen>

#include <chrono>

namespace broadscope::ui {

ImportDialog::ImportDialog(QWidget* parent, Map map, ImportChoices choices)
    : QDialog(parent), m_map(std::move(map)), m_choices(std::move(choices)), m_summary(paragraph({}, Tone::Normal))
{
    setWindowTitle(tr("Import %1").arg(qPath(m_map.path.filename())));
    const int unit = fontMetrics().height();
    m_level->setAccessibleName(tr("Level"));
    for (const std::string& name : m_map.levelNames) m_level->addItem(qs(name));
    m_level->setCurrentIndex(std::max(0, m_level->findText(qs(m_choices.level))));
    m_merge->setChecked(m_choices.merge);
    m_tileShapes->setChecked(m_choices.tileShapes);
    m_summary->setAccessibleName(tr("Summary"));
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setReadOnly(true);
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(7 * unit);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);

    auto* left = new QVBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_level, m_kinds, m_merge, m_tileShapes})
        left->addWidget(widget);
    auto* right = new QVBoxLayout;
    right->addWidget(m_preview, 1);
    right->addWidget(m_summary);
    right->addWidget(m_notes);
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addLayout(left, 0, 0);
    grid->addLayout(right, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setColumnStretch(0, 6);
    grid->setColumnStretch(1, 7);
    m_level->setVisible(m_map.levelNames.size() > 1);
    m_tileShapes->setVisible(m_map.format == LevelFormat::Tiled);
    resize(QSize(74 * unit, 40 * unit).boundedTo(screen()->availableSize() * 0.92));

    m_debounce.setSingleShot(true);
    m_debounce.setInterval(std::chrono::milliseconds(120));
    connect(&m_debounce, &QTimer::timeout, this, &ImportDialog::refresh);
    connect(m_kinds, &KindTree::edited, &m_debounce, qOverload<>(&QTimer::start));
    connect(m_merge, &QCheckBox::toggled, this, &ImportDialog::refresh);
    connect(m_tileShapes, &QCheckBox::toggled, this, &ImportDialog::refresh);
    connect(m_level, &QComboBox::activated, this, &ImportDialog::chooseLevel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showMap();
    m_import->setFocus();
}

ImportChoices ImportDialog::choices() const
{
    ImportChoices result{m_choices.level, m_choices.solid, m_merge->isChecked(), m_tileShapes->isChecked()};
    const std::vector<KindChoice> guesses = resolveChoices(m_map, result);
    // Choices made for the map's other levels are kept.
    std::ranges::copy_if(m_choices.kinds, std::back_inserter(result.kinds), [&](const KindChoice& kind) {
        return std::ranges::none_of(guesses, [&](const KindChoice& here) {
            return here.layer == kind.layer && here.name == kind.name && here.cells == kind.cells;
        });
    });
    for (std::size_t kind = 0; kind < guesses.size(); ++kind) {
        if (m_kinds->kinds()[kind] != guesses[kind]) result.kinds.push_back(m_kinds->kinds()[kind]);
    }
    return result;
}

void ImportDialog::showMap()
{
    m_kinds->display(m_map, resolveChoices(m_map, m_choices));
    m_preview->setArt(m_map.art);
    refresh();
}

void ImportDialog::chooseLevel(int index)
{
    ImportChoices wanted = choices();
    wanted.level = m_map.levelNames.at(static_cast<std::size_t>(index));
    Result<Map> map = loadMap(m_map.path, {wanted});
    if (!map) {
        m_level->setCurrentIndex(std::max(0, m_level->findText(qs(m_choices.level))));
        return showError(this, tr("Cannot open"), qs(map.error().text()));
    }
    m_map = std::move(*map);
    m_choices = std::move(wanted);
    showMap();
}

void ImportDialog::refresh()
{
    Result<LoadedLevel> loaded = levelFromMap(m_map, choices());
    m_import->setEnabled(static_cast<bool>(loaded));
    if (!loaded) return m_summary->setText(tr("With these choices the map %1.").arg(qs(loaded.error().cause)));
    const Level& level = loaded->level;
    QString summary =
        tr("%1 of %2.").arg(qs(counted(level.objects.size(), "object")), qs(counted(level.setup.types.size(), "type")));
    if (m_merge->isChecked()) summary += tr(" Merging tiles saves %1.").arg(figure(loaded->savedByMerging));
    m_summary->setText(summary);
    QStringList notes;
    for (const Diagnostic& note : loaded->notes) notes << "• " + qs(note.cause);
    m_notes->setPlainText(notes.isEmpty() ? tr("Nothing was guessed or skipped.") : notes.join('\n'));
    m_preview->setLevel(std::move(loaded->level));
}

}  // namespace broadscope::ui
