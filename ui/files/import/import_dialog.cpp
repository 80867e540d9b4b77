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
namespace {

QString asSentence(const QString& clause)
{
    return clause.left(1).toUpper() + clause.mid(1) + '.';
}

}  // namespace

ImportDialog::ImportDialog(QWidget* parent, Map map, ImportChoices choices)
    : QDialog(parent), m_map(std::move(map)), m_choices(std::move(choices)), m_viewReason(paragraph()),
      m_startReason(paragraph()), m_summary(paragraph({}, Tone::Normal))
{
    setWindowTitle(tr("Import %1").arg(qPath(m_map.path.filename())));
    m_summary->setAccessibleName(tr("Summary"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    connect(buttons->addButton(tr("Guess again"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this, [this] {
        m_choices = {.level = m_choices.level, .merge = m_choices.merge, .tileShapes = m_choices.tileShapes};
        showMap();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_tabs->addTab(m_kinds, tr("Layers and classes"));
    m_tabs->addTab(m_tiles, tr("Single tiles"));

    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(buttons);
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addLayout(makeSettings(), 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(m_tabs, 1, 0, 1, 2);
    grid->addLayout(bottom, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 2);
    grid->setRowStretch(0, 6);
    grid->setRowStretch(1, 5);
    m_level->setVisible(m_map.levelNames.size() > 1);
    m_tileShapes->setVisible(m_map.format != LevelFormat::Ldtk);
    const int unit = fontMetrics().height();
    resize(QSize(74 * unit, 52 * unit).boundedTo(screen()->availableSize() * 0.92));

    connectControls();
    showMap();
    m_import->setDefault(true);
    m_import->setFocus();
}

QLayout* ImportDialog::makeSettings()
{
    m_level->setAccessibleName(tr("Level"));
    for (const std::string& name : m_map.levelNames) m_level->addItem(qs(name));
    m_level->setCurrentIndex(std::max(0, m_level->findText(qs(m_choices.level))));
    m_merge->setChecked(m_choices.merge);
    m_tileShapes->setChecked(m_choices.tileShapes);
    m_viewReason->setAccessibleName(tr("Reason for the view"));
    m_startReason->setAccessibleName(tr("Reason for the start"));
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setReadOnly(true);
    m_notes->setTabChangesFocus(true);
    m_notes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    auto* views = new QHBoxLayout;
    views->addWidget(m_side);
    views->addWidget(m_top, 1);
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(m_level);
    column->addLayout(views);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_viewReason, m_startReason, m_merge, m_tileShapes})
        column->addWidget(widget);
    column->addWidget(m_notes, 1);
    return column;
}

void ImportDialog::connectControls()
{
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(std::chrono::milliseconds(120));
    connect(&m_debounce, &QTimer::timeout, this, &ImportDialog::refresh);
    const auto choose = [this](auto ImportChoices::*choice, auto value) {
        m_choices.*choice = value;
        refresh();
    };
    connect(m_kinds, &KindTree::chosen, this, &ImportDialog::chooseKind);
    connect(m_tiles, &TilePicker::edited, this, [=, this] { choose(&ImportChoices::tiles, m_tiles->choices()); });
    connect(m_side, &QRadioButton::clicked, this, [=] { choose(&ImportChoices::view, MapView::Side); });
    connect(m_top, &QRadioButton::clicked, this, [=] { choose(&ImportChoices::view, MapView::Top); });
    connect(m_preview, &MapPreview::startChosen, this, [=](Vec2 point) { choose(&ImportChoices::start, point); });
    connect(m_merge, &QCheckBox::toggled, this, [=](bool on) { choose(&ImportChoices::merge, on); });
    connect(m_tileShapes, &QCheckBox::toggled, this, [=](bool on) { choose(&ImportChoices::tileShapes, on); });
    connect(m_level, &QComboBox::activated, this, &ImportDialog::chooseLevel);
}

void ImportDialog::showMap()
{
    m_kinds->display(m_map, interpretMap(m_map, m_choices));
    m_tiles->display(m_map, m_choices.tiles);
    m_tabs->setTabVisible(1, !m_map.tiles.empty());
    m_artProblems = m_preview->setArt(m_map.art);
    refresh();
}

void ImportDialog::chooseLevel(int index)
{
    ImportChoices wanted = m_choices;
    wanted.level = m_map.levelNames.at(static_cast<std::size_t>(index));
    wanted.start.reset();
    Result<Map> map = loadMap(m_map.path, {wanted});
    if (!map) {
        m_level->setCurrentIndex(std::max(0, m_level->findText(qs(m_choices.level))));
        return showError(this, tr("Cannot open"), qs(map.error().text()));
    }
    m_map = std::move(*map);
    m_choices = std::move(wanted);
    showMap();
}

void ImportDialog::chooseKind(const KindChoice& choice)
{
    std::erase_if(m_choices.kinds, [&](const KindChoice& each) { return isSameKind(each, choice); });
    m_choices.kinds.push_back(choice);
    m_debounce.start();
}

void ImportDialog::refresh()
{
    const MapInterpretation taken = interpretMap(m_map, m_choices);
    m_kinds->showRoles(taken);
    (taken.view.view == MapView::Side ? m_side : m_top)->setChecked(true);
    m_viewReason->setText(asSentence(qs(taken.view.reason)));

    // The view is passed on as a choice, so that the notes do not give its reason again.
    ImportChoices shown = m_choices;
    shown.view = taken.view.view;
    Result<LoadedLevel> loaded = levelFromMap(m_map, shown);
    m_import->setEnabled(static_cast<bool>(loaded));
    if (!loaded) return m_summary->setText(tr("With these choices the map %1.").arg(qs(loaded.error().cause)));

    const Level& level = loaded->level;
    QString summary =
        tr("%1 of %2.").arg(qs(counted(level.objects.size(), "object")), qs(counted(level.setup.types.size(), "type")));
    if (loaded->savedByMerging > 0) summary += tr(" Merging tiles saves %1.").arg(figure(loaded->savedByMerging));
    m_summary->setText(summary);
    m_startReason->setText(loaded->startReason.empty()
                               ? QString()
                               : asSentence(qs(loaded->startReason)) + tr(" Double-click the map to move it."));
    QStringList notes = m_artProblems;
    for (const Diagnostic& note : loaded->notes) {
        if (note.cause != loaded->startReason) notes << qs(note.cause);
    }
    m_notes->setPlainText(notes.isEmpty() ? tr("Nothing was skipped.") : "• " + notes.join("\n• "));
    m_preview->setLevel(std::move(loaded->level));
}

}  // namespace broadscope::ui
