#include "ui/debugging/run_comparison.h"

#include "core/experiments/run_diff.h"
#include "core/formats/load_level.h"
#include "core/sources/simulation_source.h"
#include "core/sources/trace_source.h"
#include "ui/document/document.h"
#include "ui/files/file_controller.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/playback/playback.h"
#include "ui/state/navigator.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QFileDialog>

namespace broadscope::ui {
namespace {

Result<RunCopy> readSecondRun(const std::filesystem::path& path)
{
    if (isTrace(path)) {
        if (const Result<FramePtr> first = TraceReader(path).next(); !first) return first.error();
        return RunCopy{.trace = std::make_shared<const TraceSource>(TraceSource{path})};
    }
    Result<LoadedLevel> loaded = loadLevel(path);
    if (!loaded) return loaded.error();
    return RunCopy::ofLevel(std::move(loaded->level));
}

/// Returns the last frame to compare, or nothing if a trace file's own end decides it.
std::optional<FrameNumber> lastToCompare(const RunCopy& open, const RunCopy& second)
{
    if (open.trace && open.trace->isLive()) return open.frames.last;
    if (open.trace || second.trace) return std::nullopt;
    return std::max(open.frames.last, second.frames.last);
}

}  // namespace

RunComparison::RunComparison(const Document& document, Playback& playback, Navigator& navigator,
                             const SourceLoader& loader, const FileController& files, Banners& banners)
    : m_playback(playback), m_navigator(navigator), m_loader(loader), m_files(files), m_banners(banners)
{
    connect(&document, &Document::opened, this, &RunComparison::stop);
    connect(&document, &Document::edited, this, [this] {
        if (m_second && m_playback.source().can.edit) showBanner({});
    });
}

void RunComparison::addControls(QMenu& menu)
{
    explain(*addCommand(menu, tr("&Compare with a second run…"), {}, [this] { chooseSecondRun(); }),
            tr("Draws another trace or level as a ghost, and goes to the first frame on which the two differ"));
    m_whileComparing = {addCommand(menu, tr("Go to the first &difference"), {}, [this] { goToFirstDifference(); }),
                        addCommand(menu, tr("Stop com&paring"), {}, [this] { stop(); })};
    for (QAction* action : m_whileComparing) action->setEnabled(false);
}

void RunComparison::chooseSecondRun()
{
    QWidget* window = m_banners.window();
    const QString path = QFileDialog::getOpenFileName(
        window, tr("Compare with a second run"), QFileInfo(m_files.suggestedPath({})).path(),
        tr("Traces and levels (*.jsonl *.bstrace *.json);;All files (*)"));
    if (path.isEmpty()) return;
    const QString name = QFileInfo(path).fileName();
    const auto run = runWithProgressDialog(window, tr("Opening %1").arg(name),
                                           [file = stdPath(path)](const Progress&) { return readSecondRun(file); });
    if (!run) return;
    if (!*run) return showError(window, tr("Cannot open"), qs(run->error().text()));
    m_second = **run;
    m_name = name;
    m_playback.setSecondRun([second = *m_second, budget = m_playback.options().historyBudget / 4] {
        return second.trace ? openTraceFile(second.trace->path, budget)
                            : openLevel(second.level.get().value(), budget, {});
    });
    for (QAction* action : m_whileComparing) action->setEnabled(true);
    showBanner({});
    goToFirstDifference();
}

/// The runs are compared anew each time, because a level may have been edited, and a live game goes on.
void RunComparison::goToFirstDifference()
{
    if (m_playback.frame() == nullptr) return showBanner(tr("There are no frames to compare yet."));
    m_playback.setPlaying(false);
    const RunCopy open = RunCopy::ofOpenRun(m_playback, m_loader);
    const DiffOptions options{.last = lastToCompare(open, m_second.value())};
    const auto found = runWithProgressDialog(
        m_banners.window(), tr("Comparing the runs"), [open, second = *m_second, options](const Progress& progress) {
            return firstDifference(*open.read().stream, *second.read().stream, options, progress);
        });
    if (!found) return;
    if (!*found) return showBanner(tr("They cannot be compared: %1.").arg(qs(found->error().text())));
    const std::optional<Difference>& difference = **found;
    if (!difference) {
        return showBanner(options.last ? tr("The runs are the same up to frame %1.").arg(*options.last)
                                       : tr("The runs are the same."));
    }
    showBanner(tr("They first differ on frame %1: %2").arg(difference->frame).arg(qs(difference->message)));
    // Selecting more than this would only hide the ghost under the selection's outlines.
    constexpr std::size_t mostSelected = 20;
    std::vector<std::string> ids = difference->objects;
    ids.resize(std::min(ids.size(), mostSelected));
    m_navigator.goTo(difference->frame, std::move(ids));
}

void RunComparison::stop()
{
    if (!std::exchange(m_second, std::nullopt)) return;
    m_playback.setSecondRun({});
    m_banners.withdraw(Banners::Topic::Comparison);
    for (QAction* action : m_whileComparing) action->setEnabled(false);
}

void RunComparison::showBanner(const QString& outcome)
{
    const QString text = tr("The dashed outlines are %1. %2").arg(m_name, outcome).trimmed();
    if (text == m_banners.textOn(Banners::Topic::Comparison)) return;
    m_banners.post(Banners::Topic::Comparison, text,
                   {{tr("First difference"), [this] { goToFirstDifference(); }, false},
                    {tr("Stop comparing"), [this] { stop(); }}},
                   Banners::Dismissal::Never);
}

}  // namespace broadscope::ui
