#include "ui/tuning/tune_panel.h"

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/theme/wording.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollArea>
#include <QVBoxLayout>

namespace broadscope::ui {
namespace {

QString adviceIn(const Tuning& tuning)
{
    QStringList parts;
    for (const std::string& reason : tuning.reasons) parts << qs(reason);
    for (const PoolAdvice& pool : tuning.pools) parts << qs(describe(pool));
    for (const std::string& left : tuning.leftOut) parts << TunePanel::tr("Left out: %1.").arg(qs(left));
    return parts.join("\n\n");
}

}  // namespace

TunePanel::TunePanel(Document& document, Playback& playback, SourceLoader& loader)
    : m_document(document), m_playback(playback), m_loader(loader),
      m_frames(new NumberField(tr("Frames to run"), 1, 1'000'000, NumberField::Kind::Whole)),
      m_note(plainLabel({}, Tone::Muted)), m_advice(paragraph({}, Tone::Normal))
{
    auto* columns = new QHBoxLayout;
    columns->setSpacing(16);
    columns->addLayout(makeAdviceColumn(), 1);
    columns->addLayout(makeTableColumn(), 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeControls());
    layout->addLayout(columns, 1);

    connect(&m_job, &TuneJob::progressed, this, [this](double done) { m_progress->setValue(qRound(100 * done)); });
    connect(&m_job, &TuneJob::finished, this, &TunePanel::showTuning);
    connect(&m_job, &TuneJob::failed, this,
            [this](const QString& why) { showState(tr("Tuning had to stop: %1").arg(why)); });
    connect(&document, &Document::edited, this, [this] {
        m_stale = true;
        showState();
    });
    connect(&document, &Document::opened, this, [this] {
        m_job.cancel();
        showTuning(nullptr);
    });
    showState();
}

void TunePanel::runIfStale()
{
    if (m_stale || (!m_tuning && !m_job.isRunning())) run();
}

void TunePanel::cancel()
{
    if (!m_job.isRunning()) return;
    m_job.cancel();
    showState(tr("Cancelled."));
}

QLayout* TunePanel::makeControls()
{
    m_frames->display(600);
    m_frames->setMinimumWidth(90);
    m_progress->setAccessibleName(tr("Progress of tuning"));
    m_progress->setFixedWidth(220);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(m_run, &QPushButton::clicked, this, [this] { m_job.isRunning() ? cancel() : run(); });
    auto* row = new QHBoxLayout;
    for (QWidget* widget :
         std::initializer_list<QWidget*>{plainLabel(tr("Frames"), Tone::Muted), m_frames, m_run, m_progress})
        row->addWidget(widget);
    row->addWidget(m_note, 1);
    return row;
}

QLayout* TunePanel::makeAdviceColumn()
{
    m_advice->setAccessibleName(tr("Advice"));
    m_advice->setAlignment(Qt::AlignTop);
    m_advice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(tr("Advice"));
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_advice);
    m_apply->setToolTip(
        plainTip(tr("Applies the advised strategy, node size, PCL setting and pool capacities, as one undo step.")));
    connect(m_apply, &QPushButton::clicked, this, &TunePanel::apply);
    auto* cost = new QComboBox;
    cost->setAccessibleName(tr("Cost to plot"));
    cost->addItems({tr("Milliseconds per frame"), tr("Overlap tests per frame")});
    connect(cost, &QComboBox::activated, this,
            [this](int index) { m_plot->setCost(static_cast<CostPlot::Cost>(index)); });

    auto* column = new QVBoxLayout;
    const auto addHeading = [column](const QString& title, QWidget* control) {
        auto* row = new QHBoxLayout;
        row->addWidget(plainLabel(title, Tone::Heading), 1);
        row->addWidget(control);
        column->addLayout(row);
    };
    addHeading(tr("Advice"), m_apply);
    column->addWidget(scroller, 5);
    addHeading(tr("The grid's cost against its node size"), cost);
    column->addWidget(m_plot, 5);
    return column;
}

QLayout* TunePanel::makeTableColumn()
{
    m_table->setAccessibleName(tr("Trials"));
    m_table->setRootIsDecorated(false);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setHeaderLabels({tr("Settings"), tr("ms"), tr("Worst"), tr("Tests"), tr("Compared"), tr("Rebuilds")});
    const QStringList tips{tr("Quickest first. Those in italics were so slow that they were stopped early."),
                           tr("The mean time to find the pairs of a frame, on this computer."),
                           tr("The slowest frame."),
                           tr("Overlap tests per frame."),
                           tr("Comparisons per frame that the strategy made to find its candidate pairs."),
                           tr("PCLs rebuilt per frame.")};
    m_table->header()->setStretchLastSection(false);
    for (int column = 0; column < tips.size(); ++column) {
        m_table->header()->setSectionResizeMode(column,
                                                column == 0 ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
        m_table->headerItem()->setToolTip(column, plainTip(tips[column]));
        m_table->headerItem()->setTextAlignment(column,
                                                (column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    m_compare->setToolTip(plainTip(tr("Compares the two selected rows. With one row selected, compares it with the "
                                      "current settings. With none, compares the advice with them.")));
    connect(m_compare, &QPushButton::clicked, this, &TunePanel::compare);
    connect(m_table, &QTreeWidget::itemActivated, this, &TunePanel::compare);
    connect(m_export, &QPushButton::clicked, this, [this] { Q_EMIT exportRequested(m_tuning->asCsv()); });

    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel(tr("Trials"), Tone::Heading), 1);
    heading->addWidget(m_compare);
    heading->addWidget(m_export);
    auto* column = new QVBoxLayout;
    column->addLayout(heading);
    column->addWidget(m_table);
    return column;
}

void TunePanel::run()
{
    // Play is paused, because it would distort the timings.
    m_playback.setPlaying(false);
    m_frames->interpretText();
    const auto frames = static_cast<FrameNumber>(m_frames->value());
    m_loader.traceFile() ? m_job.startOnTrace(m_loader.traceFile(), m_playback.view().held.first + frames)
                         : m_job.start(m_loader.levelToRun(), frames);
    m_progress->setValue(0);
    m_stale = false;
    showTuning(nullptr);
}

void TunePanel::showTuning(std::shared_ptr<const Tuning> tuning)
{
    m_tuning = std::move(tuning);
    m_advice->setText(m_tuning ? adviceIn(*m_tuning) : QString());
    m_plot->setTuning(m_tuning);
    m_table->clear();
    if (m_tuning) fillTable();
    showState();
}

void TunePanel::fillTable()
{
    for (const Trial& trial : m_tuning->trials) {
        const auto mean = [&](Count WorkCounts::*counter) {
            return figure(static_cast<std::uint64_t>(std::llround(trial.perFrame(counter))));
        };
        const bool advised = m_tuning->engine.empty() && &trial == m_tuning->trialOf(m_tuning->recommended);
        const QString mark =
            &trial == m_tuning->currentTrial()
                ? tr(" (current)")
                : (advised ? (m_playback.source().can.tune ? tr(" (advised)") : tr(" (best)")) : QString());
        auto* item =
            new QTreeWidgetItem(m_table, {qs(describe(trial.settings)) + mark, qs(millisecondsText(trial.meanTime())),
                                          qs(millisecondsText(trial.worstTime())), mean(&WorkCounts::overlapTests),
                                          mean(&WorkCounts::comparisons), mean(&WorkCounts::pclRebuilds)});
        QFont font = m_table->font();
        font.setItalic(trial.cutShort);
        font.setWeight(mark.isEmpty() ? QFont::Normal : QFont::Bold);
        for (int column = 0; column < item->columnCount(); ++column) {
            item->setFont(column, font);
            if (column > 0) item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            if (trial.cutShort)
                item->setToolTip(column,
                                 plainTip(tr("Stopped after %1.").arg(qs(counted(trial.times.size(), "frame")))));
        }
    }
}

void TunePanel::apply()
{
    const bool wasStale = m_stale;
    m_document.editSetup(tr("Apply tuning"), [this](Setup& setup) { m_tuning->applyTo(setup); });
    m_stale = wasStale;
    showState(tr("Applied. Undo in the main window reverts it."));
}

void TunePanel::compare()
{
    if (!m_playback.source().can.tune) return;
    std::vector<BroadPhaseSettings> chosen;
    for (QTreeWidgetItem* item : m_table->selectedItems())
        chosen.push_back(m_tuning->trials.at(static_cast<std::size_t>(m_table->indexOfTopLevelItem(item))).settings);
    Q_EMIT compareRequested(chosen.size() > 1 ? chosen.front() : m_tuning->current,
                            chosen.empty() ? m_tuning->recommended : chosen.back());
}

void TunePanel::showState(const QString& note)
{
    m_run->setText(m_job.isRunning() ? tr("Cancel") : tr("Run"));
    m_progress->setVisible(m_job.isRunning());
    Setup advised = m_document.setup();
    if (m_tuning) m_tuning->applyTo(advised);
    m_apply->setEnabled(advised != m_document.setup());
    m_compare->setEnabled(m_tuning != nullptr);
    for (QPushButton* button : {m_apply, m_compare}) button->setHidden(!m_playback.source().can.tune);
    m_export->setEnabled(m_tuning != nullptr);
    const QString usual =
        m_stale && m_tuning
            ? tr("The level has changed since these trials.")
            : tr("The level is run from its start with each choice of settings, with faults switched off.");
    const QString ofGame = tr("The game's own motion is replayed through each of Broadscope's searches.");
    m_note->setText(note.isEmpty() ? (m_playback.source().can.tune ? usual : ofGame) : note);
}

}  // namespace broadscope::ui
