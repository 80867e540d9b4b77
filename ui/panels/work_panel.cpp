#include "ui/panels/work_panel.h"

#include "core/broadphase/strategy_table.h"
#include "core/frame/frame.h"
#include "core/inspectors/inspector.h"
#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/spoilers.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>
#include <QPainter>
#include <QStyle>

namespace broadscope::ui {

WorkPanel::WorkPanel(Dock& dock, Document& document, Playback& playback, Spoilers& spoilers)
    : m_document(document), m_playback(playback), m_spoilers(spoilers), m_grid(new QGridLayout(this)),
      m_tested(plainLabel()), m_visited(plainLabel({}, Tone::Muted)), m_nodes(plainLabel({}, Tone::Muted)),
      m_pcls(plainLabel({}, Tone::Muted))
{
    setAccessibleName(tr("Work this frame"));
    m_grid->setContentsMargins(8, 2, 8, 6);
    m_grid->setVerticalSpacing(0);
    addStage(plainLabel(tr("All slots")), &Funnel::allSlots,
             tr("The tests it would take to try every object and pool slot against every other."));
    addStage(makeSwitch(tr("Active"), tr("Active filter"), &Filters::active), &Funnel::active,
             tr("The tests left when inactive objects and free pool slots are skipped."));
    addStage(makeSwitch(tr("Moving"), tr("Moving filter"), &Filters::moving), &Funnel::moving,
             tr("The tests left when only objects that moved search for pairs. Two still objects keep their pair "
                "without a test."));
    addStage(makeSwitch(tr("Types interact"), tr("Types interact filter"), &Filters::matrix), &Funnel::interacting,
             tr("The tests left when types that do not interact are skipped before their boxes are compared."));
    addStage(m_tested, &Funnel::tested,
             tr("The tests actually made, after the strategy has skipped objects that are far apart."));
    addStage(plainLabel(tr("Overlapping")), &Funnel::overlapping, tr("The tests that found a pair."));
    addStage(
        plainLabel(tr("Candidates")), [](const Frame& frame) { return frame.candidates(); },
        tr("What the broad phase hands on: two objects whose bounding boxes overlap. Those of two still objects are "
           "kept without a test."));
    addStage(
        plainLabel(tr("Pairs")), [](const Frame& frame) { return Count{frame.pairs.size()}; },
        tr("The candidates whose true shapes overlap too. The narrow phase rejected the rest, which the Rejected "
           "overlay shows."));
    showLastStages(false);

    QCheckBox* activeFirst = makeSwitch(tr("Active first"), tr("Active first filter"), &Filters::activeFirst);
    activeFirst->setToolTip(plainTip(tr(
        "Active objects are stored first, so the search never visits inactive ones. This needs the Active filter.")));
    m_visited->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    const int row = m_grid->rowCount();
    m_grid->setRowMinimumHeight(row, m_grid->rowMinimumHeight(0) + 4);
    m_grid->addWidget(activeFirst, row, 0);
    m_grid->addWidget(m_visited, row, 1, 1, 2);
    m_grid->addWidget(m_nodes, row + 1, 0, 1, 3);
    m_grid->addWidget(m_pcls, row + 2, 0, 1, 3);
    m_grid->setRowStretch(row + 3, 1);
    // These labels change ten times a second, and must not resize the dock when they do.
    for (QLabel* label : {m_visited, m_nodes, m_pcls})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    connect(&document, &Document::setupChanged, this, &WorkPanel::showSwitches);
    onFrameThrottled(playback, this, &WorkPanel::showCounts);

    connect(&spoilers, &Spoilers::changed, this, &WorkPanel::showCounts);
    dock.addToHeading(plainLabel(tr("tests, log scale"), Tone::Muted));
}

QCheckBox* WorkPanel::makeSwitch(const QString& name, const QString& fullName, bool Filters::*filter)
{
    auto* box = new QCheckBox(name);
    box->setAccessibleName(fullName);
    m_switches.push_back({filter, box});
    connect(box, &QCheckBox::clicked, this, [this, filter](bool on) {
        m_document.editSetup(tr("Switch filter"), [&](Setup& setup) { setup.broadPhase.filters.*filter = on; });
    });
    return box;
}

void WorkPanel::addStage(QWidget* name, Count Funnel::*count, const QString& tip)
{
    addStage(
        name, [count](const Frame& frame) { return frame.funnel.*count; }, tip);
}

void WorkPanel::addStage(QWidget* name, std::function<Count(const Frame&)> count, const QString& tip)
{
    const Stage stage{std::move(count), name, new ShareBar, plainLabel()};
    stage.figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    stage.figure->setFixedWidth(fontMetrics().horizontalAdvance("000,000") + 2);
    if (auto* label = qobject_cast<QLabel*>(name))
        label->setIndent(style()->pixelMetric(QStyle::PM_IndicatorWidth) + 6);
    const int row = static_cast<int>(m_stages.size());
    m_grid->setRowMinimumHeight(row, QCheckBox("M").sizeHint().height());
    int column = 0;
    for (QWidget* part : std::initializer_list<QWidget*>{name, stage.bar, stage.figure}) {
        part->setToolTip(plainTip(part == stage.bar ? tip + tr("\nThe bars are on a log scale.") : tip));
        m_grid->addWidget(part, row, column++);
    }
    m_stages.push_back(stage);
}

/// Ends the funnel with the narrow phase if there are true shapes. For plain boxes every candidate is a pair, so one
/// row says it all.
void WorkPanel::showLastStages(bool hasShapes)
{
    const std::size_t overlapping = m_stages.size() - 3;
    for (std::size_t row = overlapping; row < m_stages.size(); ++row) {
        const Stage& stage = m_stages[row];
        const bool shown = (row != overlapping) == hasShapes;
        for (QWidget* part : std::initializer_list<QWidget*>{stage.name, stage.bar, stage.figure})
            part->setVisible(shown);
        m_grid->setRowMinimumHeight(static_cast<int>(row), shown ? m_grid->rowMinimumHeight(0) : 0);
    }
}

void WorkPanel::showSwitches()
{
    const BroadPhaseSettings& settings = m_document.setup().broadPhase;
    for (const Switch& each : m_switches) {
        each.box->setChecked(settings.filters.*each.filter);
        each.box->setEnabled(each.filter != &Filters::activeFirst || settings.filters.active);
    }
    m_tested->setText(strategyInfo(settings.strategy).usesNodes ? tr("In a PCL") : tr("Tested"));
}

void WorkPanel::hideCounts()
{
    for (const Stage& stage : m_stages) {
        stage.figure->setText("?");
        stage.bar->setShare(0);
    }
    for (QLabel* label : {m_visited, m_nodes, m_pcls}) {
        label->setText(label == m_nodes ? tr("Predict first, to see the counts.") : QString());
        label->setToolTip({});
    }
}

void WorkPanel::showCounts()
{
    const Frame* frame = m_playback.frame().get();
    if (frame != nullptr) showLastStages(!frame->poses.empty());
    if (m_spoilers.countsAreHidden()) return hideCounts();
    if (frame == nullptr) return;
    const auto logOf = [](Count count) { return std::log1p(static_cast<double>(count)); };
    for (const Stage& stage : m_stages) {
        const Count count = stage.count(*frame);
        stage.figure->setText(count < 1'000'000 ? figure(count) : briefFigure(count));
        stage.bar->setShare(logOf(count) / std::max(1.0, logOf(frame->funnel.allSlots)));
    }
    const WorkCounts& counts = frame->counts;
    m_visited->setText(tr("%1 visited").arg(figure(counts.visited)));
    const auto show = [](QLabel* label, const QString& text, const QString& tip) {
        label->setText(text);
        label->setToolTip(tip.isEmpty() ? tip : plainTip(tip));
    };
    std::vector<WorkNote> notes = workNotesOf(*frame);
    notes.resize(2);
    show(m_nodes, qs(notes[0].text), qs(notes[0].explanation));
    show(m_pcls, qs(notes[1].text), qs(notes[1].explanation));
}

template QWidget* createPanel<WorkPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
