#include "ui/shell/debugging.h"

#include "core/experiments/shrink.h"
#include "core/faults/faults.h"
#include "ui/panels/timeline/plots.h"
#include "ui/shell/actions.h"
#include "ui/shell/background.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileInfo>
#include <QSettings>
#include <QToolButton>

namespace broadscope::ui {

Debugging::Debugging(Session& session, Files& files, Workspaces& workspaces, Banners& banners)
    : m_session(session), m_files(files), m_workspaces(workspaces), m_banners(banners)
{
    connect(&session, &Session::setupChanged, this, &Debugging::showFaults);
    connect(&session, &Session::shrinkRequested, this, &Debugging::shrinkTo);
    connect(&session, &Session::exampleRequested, this,
            [this](FaultKind fault) { m_files.openDemo(exampleOf(fault)); });
    connect(&session, &Session::findingChosen, &workspaces, &Workspaces::showPanelFor);
    connect(&session, &Session::walkRequested, this, [this] { m_workspaces.walk(1); });
    connect(&session.playback, &Playback::breakpointHit, this, &Debugging::showHit);
    connect(&session, &Session::said, this, [this] { m_hitOn.reset(); });
    connect(&session.playback, &Playback::frameChanged, this, [this] {
        if (m_hitOn && (m_session.frame() == nullptr || m_session.frame()->number != m_hitOn))
            Q_EMIT m_session.said({});
    });
}

void Debugging::addControls(QMenu& menu, QToolBar& strip)
{
    addHistoryControls(menu, strip);
    menu.addSeparator();
    keepToLevels(*addCommand(menu, tr("Step &inside the frame"), {Qt::Key_F11}, [this] { m_workspaces.walk(1); }),
                 m_session);
    keepToLevels(*addCommand(menu, tr("Step back inside the frame"), {QKeySequence("Shift+F11")},
                             [this] { m_workspaces.walk(-1); }),
                 m_session);
    menu.addSeparator();
    QAction* audit = addSwitch(menu, tr("&Audit every frame"), {}, true, [this](bool on) {
        m_session.playback.changeOptions([on](RunOptions& options) { options.audit = on; });
    });
    connect(&m_session.playback, &Playback::optionsChanged, audit,
            [this, audit] { audit->setChecked(m_session.playback.options().audit); });
    addBudgetOptions(*menu.addMenu(tr("History &budget")));
    QMenu* examples = menu.addMenu(tr("Fault &examples"));
    for (const std::string_view name : namesOf(FaultKind{})) {
        addCommand(*examples, qs(name), {},
                   [this, name] { m_files.openDemo(exampleOf(fromName<FaultKind>(name).value())); });
    }
}

void Debugging::addHistoryControls(QMenu& menu, QToolBar& strip)
{
    Playback& playback = m_session.playback;
    addCommand(menu, tr("Go to the &oldest frame"), {Qt::Key_Home}, [&] { playback.seek(0); });
    QAction* present =
        addCommand(menu, tr("Go to the &newest frame"), {Qt::Key_End}, [this] { m_session.goToNewest(); });
    QAction* resume = addCommand(menu, tr("&Resume from here"), {QKeySequence("Ctrl+R")}, [&] {
        playback.resumeHere();
        playback.setPlaying(true);
    });
    explain(*resume, tr("Makes this frame the present, by replaying the inputs, and forgets the frames after it. An "
                        "edit does the same."));
    QAction* endLoop = addCommand(menu, tr("Stop &looping"), {},
                                  [&] { playback.changeOptions([](RunOptions& options) { options.loop.reset(); }); });
    keepToLevels(*addCommand(menu, tr("&Save the run…"), {}, [this] { saveRun(); }), m_session);

    strip.addWidget(new Scrubber(m_session));
    auto* resumeButton = new QToolButton;
    resumeButton->setDefaultAction(resume);
    strip.addWidget(resumeButton);
    QAction* timeline = m_workspaces.addTimelineSwitch(menu);
    strip.addAction(timeline);
    const auto enable = [=, &playback] {
        present->setEnabled(playback.view().inThePast());
        resume->setEnabled(playback.view().inThePast() && !playback.view().trace);
        endLoop->setEnabled(playback.options().loop.has_value());
    };
    connect(&playback, &Playback::frameChanged, this, enable);
    connect(&playback, &Playback::optionsChanged, this, enable);
}

void Debugging::addBudgetOptions(QMenu& menu)
{
    auto& group = *new QActionGroup(&menu);
    const unsigned chosen = QSettings().value("historyMegabytes", 512).toUInt();
    for (const unsigned megabytes : {32U, 128U, 512U, 2048U, 8192U}) {
        const auto set = [this, megabytes] {
            m_session.playback.changeOptions(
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

void Debugging::showFaults()
{
    if (m_session.faultsAreHidden()) return m_banners.withdraw(Banners::Topic::Faults);
    const Setup& setup = m_session.setup();
    QStringList names;
    for (const FaultKind fault : setup.faults) {
        const std::string_view harmless = whyHarmless(fault, setup);
        names << qs(nameOf(fault)) + (harmless.empty() ? QString() : tr(" (harmless here: %1)").arg(qs(harmless)));
    }
    if (names.isEmpty()) return m_banners.withdraw(Banners::Topic::Faults);
    const QString text = names.size() > 1 ? tr("Faults are on: %1.").arg(names.join(", "))
                                          : tr("Fault on: %1. %2").arg(names[0], qs(mistakeOf(*setup.faults.begin())));
    if (text == m_banners.textOn(Banners::Topic::Faults)) return;
    const auto switchOff = [this] {
        m_session.document.editSetup(tr("Switch faults off"), [](Setup& changed) { changed.faults.clear(); });
    };
    m_banners.post(Banners::Topic::Faults, text, {{tr("Switch off"), switchOff}});
}

void Debugging::showHit(const BreakpointHit& hit)
{
    if (hit.finding) {
        m_session.point(*hit.finding);
    } else {
        m_session.selection.set(hit.objects);
    }
    Q_EMIT m_session.said(tr("Paused at a breakpoint. %1").arg(qs(hit.reason)));
    m_hitOn = m_session.frame() != nullptr ? m_session.frame()->number : 0;
}

void Debugging::saveRun()
{
    m_session.playback.setPlaying(false);
    m_session.playback.withRunAsLevel([this](const Level& run) {
        const QString path = m_files.saveCopy(run, tr("Save the run"), "-run.json");
        if (!path.isEmpty())
            Q_EMIT m_session.said(tr("Saved the run to frame %1 as %2").arg(run.recording.back().after).arg(path));
    });
}

void Debugging::shrinkTo(const Finding& finding)
{
    m_session.playback.setPlaying(false);
    // A few kinds are confirmed only after they have lasted a while.
    constexpr FrameNumber slack = 8;
    m_session.playback.withRunAsLevel(
        [this, kinds = std::set{finding.kind}, last = finding.frame + slack](const Level& run) {
            QWidget* window = m_banners.window();
            const auto shrunk = inBackground(window, tr("Shrinking…"), [run, last, kinds](const Progress& progress) {
                return shrink(run, last, kinds, progress);
            });
            if (!shrunk) return;
            if (!*shrunk)
                return showError(window, tr("Not shrunk"), tr("Replaying the run did not bring this finding back."));
            const QString path = m_files.saveCopy((*shrunk)->level, tr("Save the shrunken level"),
                                                  '-' + qs(nameOf(*kinds.begin())) + ".json");
            if (path.isEmpty()) return;
            m_banners.post(Banners::Topic::Notes,
                           QString("%1: %2").arg(QFileInfo(path).fileName(), qs(describe(**shrunk, kinds))),
                           {{tr("Open it"), [this, path] { m_files.open(path); }}});
        });
}

}  // namespace broadscope::ui
