#include "ui/debugging/debug_controller.h"

#include "core/experiments/shrink.h"
#include "core/experiments/trace_cut.h"
#include "core/faults/faults.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/document/selection.h"
#include "ui/files/trace_saving.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/panels/timeline/plots.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/navigator.h"
#include "ui/state/source_loader.h"
#include "ui/state/spoilers.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QFileInfo>
#include <QSettings>
#include <QToolButton>

namespace broadscope::ui {

DebugController::DebugController(Document& document, Selection& selection, Playback& playback, Navigator& navigator,
                                 const SourceLoader& loader, Spoilers& spoilers, DebugRequests& requests,
                                 StatusMessages& messages, FileController& files, Workspaces& workspaces,
                                 Banners& banners)
    : m_document(document), m_selection(selection), m_playback(playback), m_navigator(navigator), m_loader(loader),
      m_spoilers(spoilers), m_messages(messages), m_files(files), m_workspaces(workspaces), m_banners(banners),
      m_expected(document, playback, messages, banners),
      m_comparison(document, playback, navigator, loader, files, banners)
{
    connect(&document, &Document::setupChanged, this, &DebugController::showFaults);
    connect(&requests, &DebugRequests::shrinkRequested, this,
            [this](const Finding& finding) { m_playback.source().can.edit ? shrinkTo(finding) : saveCutOf(finding); });
    connect(&requests, &DebugRequests::exampleRequested, this,
            [this](FaultKind fault) { m_files.openDemo(exampleOf(fault)); });
    connect(&navigator, &Navigator::findingSelected, &workspaces, &Workspaces::showPanelsFor);
    connect(&spoilers, &Spoilers::changed, this, &DebugController::showFaults);
    connect(&playback, &Playback::breakpointHit, this, &DebugController::showHit);
    connect(&messages, &StatusMessages::shown, this, [this] { m_hitOn.reset(); });
    connect(&playback, &Playback::frameChanged, this, [this] {
        if (m_hitOn && (m_playback.frame() == nullptr || m_playback.frame()->number != m_hitOn)) m_messages.show({});
    });
}

void DebugController::addControls(QMenu& menu, QToolBar& strip)
{
    addHistoryControls(menu, strip);
    menu.addSeparator();
    m_workspaces.addPanelCommands(MenuId::Debug, menu);
    m_expected.addControls(menu);
    menu.addSeparator();
    m_comparison.addControls(menu);
    menu.addSeparator();
    QAction* audit = addSwitch(menu, tr("&Audit every frame"), {}, true, [this](bool on) {
        m_playback.changeOptions([on](RunOptions& options) { options.audit = on; });
    });
    connect(&m_playback, &Playback::optionsChanged, audit,
            [this, audit] { audit->setChecked(m_playback.options().audit); });
    addBudgetOptions(*menu.addMenu(tr("History &budget")));
    QMenu* examples = menu.addMenu(tr("Fault &examples"));
    for (const std::string_view name : namesOf(FaultKind{})) {
        addCommand(*examples, qs(name), {},
                   [this, name] { m_files.openDemo(exampleOf(fromName<FaultKind>(name).value())); });
    }
}

void DebugController::addHistoryControls(QMenu& menu, QToolBar& strip)
{
    Playback& playback = m_playback;
    addCommand(menu, tr("Go to the &oldest frame"), {Qt::Key_Home}, [&] { playback.seek(0); });
    QAction* present =
        addCommand(menu, tr("Go to the &newest frame"), {Qt::Key_End}, [this] { m_navigator.goToNewest(); });
    QAction* resume = addCommand(menu, tr("&Resume from here"), {QKeySequence("Ctrl+R")}, [&] {
        playback.resumeHere();
        playback.setPlaying(true);
    });
    explain(
        *resume,
        tr("Continues the run from this frame, and discards the later frames. Editing a past frame does the same."));
    QAction* endLoop = addCommand(menu, tr("Stop &looping"), {},
                                  [&] { playback.changeOptions([](RunOptions& options) { options.loop.reset(); }); });
    enableOnlyForLevels(*addCommand(menu, tr("&Save the run…"), {}, [this] { saveRun(); }), m_document, m_playback);

    strip.addWidget(new Scrubber(m_playback, m_navigator, m_messages));
    auto* resumeButton = new QToolButton;
    resumeButton->setDefaultAction(resume);
    strip.addWidget(resumeButton);
    QAction* timeline = m_workspaces.addTimelineSwitch(menu);
    strip.addAction(timeline);
    const auto enable = [=, &playback] {
        present->setEnabled(playback.view().inThePast());
        resume->setEnabled(playback.view().inThePast() && playback.source().can.resume);
        endLoop->setEnabled(playback.options().loop.has_value());
    };
    connect(&playback, &Playback::frameChanged, this, enable);
    connect(&playback, &Playback::optionsChanged, this, enable);
}

void DebugController::addBudgetOptions(QMenu& menu)
{
    auto& group = *new QActionGroup(&menu);
    const unsigned chosen = QSettings().value("historyMegabytes", 512).toUInt();
    for (const unsigned megabytes : {32U, 128U, 512U, 2048U, 8192U}) {
        const auto set = [this, megabytes] {
            m_playback.changeOptions(
                [&](RunOptions& options) { options.historyBudget = std::size_t{megabytes} << 20U; });
        };
        QAction* option = addOption(menu, group, tr("%1 MB").arg(figure(megabytes)), {}, [=] {
            set();
            QSettings().setValue("historyMegabytes", megabytes);
        });
        option->setChecked(megabytes == chosen);
        if (megabytes == chosen) set();
    }
}

void DebugController::showFaults()
{
    if (m_spoilers.faultsAreHidden()) return m_banners.withdraw(Banners::Topic::Faults);
    const Setup& setup = m_document.setup();
    QStringList names;
    for (const FaultKind fault : setup.faults) {
        const std::string_view harmless = whyHarmless(fault, m_document.level());
        names << qs(nameOf(fault)) + (harmless.empty() ? QString() : tr(" (harmless here: %1)").arg(qs(harmless)));
    }
    if (names.isEmpty()) return m_banners.withdraw(Banners::Topic::Faults);
    const QString text = names.size() > 1 ? tr("Faults are on: %1.").arg(names.join(", "))
                                          : tr("Fault on: %1. %2").arg(names[0], qs(mistakeOf(*setup.faults.begin())));
    if (text == m_banners.textOn(Banners::Topic::Faults)) return;
    const auto switchOff = [this] {
        m_document.editSetup(tr("Switch faults off"), [](Setup& changed) { changed.faults.clear(); });
    };
    m_banners.post(Banners::Topic::Faults, text, {{tr("Switch off"), switchOff}}, Banners::Dismissal::Never);
}

void DebugController::showHit(const BreakpointHit& hit)
{
    if (hit.finding) {
        m_navigator.select(*hit.finding);
    } else {
        m_selection.set(hit.objects);
    }
    m_messages.show(tr("Paused at a breakpoint. %1").arg(qs(hit.reason)));
    m_hitOn = m_playback.frame() != nullptr ? m_playback.frame()->number : 0;
}

void DebugController::saveRun()
{
    m_playback.setPlaying(false);
    m_playback.withRunAsLevel([this](const Level& run) {
        const QString path = m_files.saveCopy(run, tr("Save the run"), "-run.json");
        if (!path.isEmpty())
            m_messages.show(tr("Saved the run to frame %1 as %2").arg(run.recording.back().after).arg(path));
    });
}

void DebugController::shrinkTo(const Finding& finding)
{
    m_playback.setPlaying(false);
    // The run goes a little past the finding, because some kinds are reported only after lasting several frames.
    constexpr FrameNumber slack = 8;
    m_playback.withRunAsLevel([this, kinds = std::set{finding.kind}, last = finding.frame + slack](const Level& run) {
        QWidget* window = m_banners.window();
        const auto shrunk =
            runWithProgressDialog(window, tr("Shrinking"), [run, last, kinds](const Progress& progress) {
                return shrink(run, last, kinds, progress);
            });
        if (!shrunk) return;
        if (!*shrunk)
            return showError(window, tr("Not shrunk"),
                             tr("The finding did not happen again when the run was replayed."));
        const QString path = m_files.saveCopy((*shrunk)->level, tr("Save the shrunken level"),
                                              '-' + qs(nameOf(*kinds.begin())) + ".json");
        if (path.isEmpty()) return;
        m_banners.post(Banners::Topic::Notes,
                       QString("%1: %2").arg(QFileInfo(path).fileName(), qs(describe(**shrunk, kinds))),
                       {{tr("Open it"), [this, path] { m_files.open(path); }}});
    });
}

void DebugController::saveCutOf(const Finding& finding)
{
    m_playback.setPlaying(false);
    QWidget* window = m_banners.window();
    const std::shared_ptr<const TraceSource> trace = m_loader.traceFile();
    const auto cut =
        runWithProgressDialog(window, tr("Cutting the trace"),
                              [trace, finding, expected = m_playback.options().expected](const Progress& progress) {
                                  return cutTrace(trace->path, finding, expected, progress);
                              });
    if (cut && !*cut) showError(window, tr("Not saved"), qs(cut->error().text()));
    if (!cut || !*cut || !**cut) return;
    const TraceCut& bug = ***cut;
    const QString path =
        askWhereToSaveTrace(m_files, *window, tr("Save this bug"), '-' + qs(nameOf(finding.kind)) + ".jsonl");
    if (path.isEmpty()) return;
    const OutputFile output{.path = stdPath(path), .kind = FileKind::Trace, .inputs = {trace->path}, .confirmed = true};
    if (const std::optional<Diagnostic> error = saveFile(output, bug.bytes(formForName(output.path))))
        return showError(window, tr("Not saved"), qs(error->text()));
    m_banners.post(Banners::Topic::Notes, QString("%1: %2").arg(QFileInfo(path).fileName(), qs(describe(bug))),
                   {{tr("Open it"), [this, path] { m_files.open(path); }}});
}

}  // namespace broadscope::ui
