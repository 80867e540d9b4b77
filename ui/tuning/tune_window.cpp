#include "ui/tuning/tune_window.h"

#include "core/broadphase/strategy_table.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/tuning/scaling_page.h"
#include "ui/widgets/actions.h"

#include <QFileDialog>
#include <QScreen>

namespace broadscope::ui {

TuneWindow::TuneWindow(QWidget& mainWindow, Document& document, Playback& playback, SourceLoader& loader,
                       FileController& files, Banners& banners)
    : QDialog(&mainWindow, Qt::Window), m_document(document), m_playback(playback), m_files(files), m_banners(banners),
      m_panel(new TunePanel(document, playback, loader)), m_comparison(new Comparison(document, loader))
{
    setWindowTitle(tr("Tune and compare – Broadscope"));
    m_tabs->setDocumentMode(true);
    m_tabs->setAccessibleName(tr("Tune and compare"));
    m_tabs->addTab(m_panel, tr("Tune"));
    m_tabs->addTab(m_comparison, tr("Side by side"));
    m_tabs->addTab(makeScalingPage(), tr("Scaling"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(m_tabs);
    const int unit = fontMetrics().height();
    resize(QSize(74 * unit, 40 * unit).boundedTo(screen()->availableSize() * 0.92));

    // No button is the default, so that Enter goes to the focused field or row.
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
    connect(this, &QDialog::finished, m_panel, &TunePanel::cancel);
    connect(m_panel, &TunePanel::exportRequested, this, &TuneWindow::exportCsv);
    connect(m_panel, &TunePanel::compareRequested, this,
            [this](const BroadPhaseSettings& one, const BroadPhaseSettings& other) {
                m_comparison->compare(one, other);
                present(*m_comparison);
            });
    onFrameThrottled(playback, this, &TuneWindow::offerPacked);
    connect(&document, &Document::opened, this, [this] {
        m_offered = !m_playback.source().can.tune;
        m_tabs->setTabVisible(m_tabs->indexOf(m_comparison), !m_offered);
        m_banners.withdraw(Banners::Topic::Speed);
    });
    connect(&document, &Document::setupChanged, this, [this] {
        if (!m_offered || !strategyInfo(m_document.setup().broadPhase.strategy).usesNodes)
            m_banners.withdraw(Banners::Topic::Speed);
    });
}

void TuneWindow::addControls(QMenu& menu, QToolBar& bar)
{
    menu.addSeparator();
    QAction* tune = addCommand(menu, tr("&Tune…"), {Qt::Key_F7}, [this] { startTuning(); });
    explain(*tune, tr("Finds the strategy, node size and pool capacities that suit this level"));
    bar.addAction(tune);
    addCommand(menu, tr("Scalin&g plot…"), {}, [this] { present(*m_tabs->widget(m_tabs->count() - 1)); });
    enableOnlyForLevels(
        *addCommand(menu, tr("&Compare side by side…"), {QKeySequence("Shift+F7")}, [this] { present(*m_comparison); }),
        m_document, m_playback);
}

void TuneWindow::present(QWidget& page)
{
    m_playback.setPlaying(false);
    m_tabs->setCurrentWidget(&page);
    show();
    raise();
    activateWindow();
}

void TuneWindow::startTuning()
{
    present(*m_panel);
    m_panel->runIfStale();
}

void TuneWindow::exportCsv(const std::string& csv)
{
    const QString path = QFileDialog::getSaveFileName(this, tr("Export the trials"),
                                                      m_files.suggestedPath("-tuning.csv"), tr("CSV files (*.csv)"));
    if (path.isEmpty()) return;
    if (const auto error = saveFile({.path = stdPath(path), .kind = FileKind::TuningCsv, .confirmed = true}, csv))
        showError(this, tr("Not exported"), qs(error->text()));
}

/// Suggests the packed strategy, once per level, if the grid is doing too much work. It looks at work counts and not at
/// time, so that a busy computer does not trigger it.
void TuneWindow::offerPacked()
{
    constexpr Count mostSearching = 15'000;
    constexpr Count mostTests = 1'000'000;
    const Frame* frame = m_playback.frame().get();
    if (m_offered || frame == nullptr || frame->number == 0 || !frame->holds.nodes ||
        !strategyInfo(m_document.setup().broadPhase.strategy).usesNodes)
        return;
    if (frame->counts.curious <= mostSearching && frame->counts.overlapTests <= mostTests) return;
    m_offered = true;
    const auto usePacked = [this] {
        m_document.editSetup(tr("Set Strategy"), [](Setup& setup) { setup.broadPhase.strategy = Strategy::Packed; });
    };
    m_banners.post(Banners::Topic::Speed,
                   tr("This level is too large for the grid: %1 moving objects need %2 tests per frame. The Packed "
                      "strategy finds the same pairs much faster.")
                       .arg(figure(frame->counts.curious), figure(frame->counts.overlapTests)),
                   {{tr("Use packed"), usePacked}, {tr("Tune…"), [this] { startTuning(); }}});
}

}  // namespace broadscope::ui
