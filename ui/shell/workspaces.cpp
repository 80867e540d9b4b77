#include "ui/shell/workspaces.h"

#include "ui/canvas/canvas.h"
#include "ui/panels/debug/breakpoints_panel.h"
#include "ui/panels/debug/faults_panel.h"
#include "ui/panels/debug/findings_panel.h"
#include "ui/panels/debug/node_panel.h"
#include "ui/panels/debug/walk_panel.h"
#include "ui/panels/debug/why_panel.h"
#include "ui/panels/game_panel.h"
#include "ui/panels/inspector/inspector_panel.h"
#include "ui/panels/matrix/matrix_panel.h"
#include "ui/panels/matrix/reactions_panel.h"
#include "ui/panels/outline/outline_panel.h"
#include "ui/panels/pools/pool_panel.h"
#include "ui/panels/problems_panel.h"
#include "ui/panels/timeline/plots.h"
#include "ui/panels/timeline/pool_lanes.h"
#include "ui/panels/types/types_panel.h"
#include "ui/panels/work_panel.h"
#include "ui/shell/actions.h"
#include "ui/theme/wording.h"

#include <QSettings>
#include <QToolButton>

namespace broadscope::ui {
namespace {

/// Raising it would throw away the layouts that users have saved. A dock that a layout does not know stays hidden.
constexpr int layoutVersion = 1;

constexpr double presentedLesson = 1.6;
constexpr double presentedPanels = 1.25;

}  // namespace

Workspaces::Workspaces(QMainWindow& window, Session& session) : m_window(window), m_session(session)
{
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    auto* types = new TypesPanel(session);
    m_types = new Dock(tr("Types"), types);
    m_types->addButton("add", tr("Add type"), [types] { types->addType(); });
    m_types->addButton("delete", tr("Delete type"), [types] { types->deleteCurrentType(); });
    m_matrix = new Dock(tr("Interactions"), new MatrixPanel(session));
    QLabel* cellFigures = plainLabel({}, Tone::Muted);
    m_matrix->addToHeading(cellFigures);
    connect(&session, &Session::opened, cellFigures, [cellFigures, &session] {
        cellFigures->setText(session.trace() ? tr("pairs this frame") : tr("tests this frame"));
    });
    m_workPanel = new WorkPanel(session);
    m_work = new Dock(tr("Work this frame"), m_workPanel);
    m_work->addToHeading(plainLabel(tr("box tests"), Tone::Muted));
    m_reactions = new Dock(tr("Reactions"), new ReactionsPanel(session));
    m_reactions->addToHeading(plainLabel(tr("times so far"), Tone::Muted));
    m_inspector = new Dock(tr("Inspector"), new InspectorPanel(session), Dock::Scrolling::Added);
    auto* outline = new OutlinePanel(session);
    m_outline = new Dock(tr("Outline"), outline);
    auto* game = new GamePanel(session);
    m_game = new Dock(tr("Game"), game, Dock::Scrolling::Added);
    m_startSearch = [this, outline, game] {
        (m_session.trace() ? m_game : m_outline)->present();
        m_session.trace() ? game->startSearch() : outline->startSearch();
    };
    auto* problems = new ProblemsPanel(session);
    m_problems = new Dock(tr("Problems"), problems, Dock::Scrolling::Added);
    connect(problems, &ProblemsPanel::countChanged, this, &Workspaces::problemCountChanged);
    m_pools = new Dock(tr("Bullet pools"), new PoolPanel(session), Dock::Scrolling::Added);
    m_lesson = new Dock(tr("Lesson"), nullptr);
    makeDebugDocks(session);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (Dock* dock : docks()) window.addDockWidget(Qt::LeftDockWidgetArea, dock);
}

void Workspaces::makeDebugDocks(Session& session)
{
    m_why = new Dock(tr("Why?"), new WhyPanel(session), Dock::Scrolling::Added);
    m_node = new Dock(tr("Node"), new NodePanel(session), Dock::Scrolling::Added);
    m_faults = new Dock(tr("Faults"), new FaultsPanel(session), Dock::Scrolling::Added);
    auto* findings = new FindingsPanel(session);
    m_findings = new Dock(tr("Findings"), findings);
    connect(findings, &FindingsPanel::countChanged, this, &Workspaces::findingCountChanged);
    m_timeline = new Dock(tr("Timeline"), new Timeline(session));
    QLabel* held = plainLabel({}, Tone::Muted);
    m_timeline->addToHeading(held);
    connect(&session, &Session::figuresChanged, held, [held, &playback = session.playback] {
        const RunView& view = playback.view();
        held->setText(tr("History holds frames %1 to %2, in %3 of %4 MB")
                          .arg(figure(static_cast<std::uint64_t>(view.held.first)),
                               figure(static_cast<std::uint64_t>(view.held.last)),
                               figure((view.historyBytes >> 20U) + 1),
                               figure(playback.options().historyBudget >> 20U)));
    });
    m_lanes = new Dock(tr("Pool lanes"), new PoolLanes(session), Dock::Scrolling::Added);
    m_walkPanel = new WalkPanel(session);
    m_walk = new Dock(tr("Inside the frame"), m_walkPanel);
    m_breakpoints = new Dock(tr("Breakpoints"), new BreakpointsPanel(session));
}

void Workspaces::showPanelFor(const Finding& finding)
{
    if (m_kind == Kind::Design) switchTo(Kind::Debug);
    m_findings->present();
    if (finding.node) return m_node->present();
    if (isWrongPair(finding.kind) || finding.kind == FindingKind::Tunnelled) return m_why->present();
    if (finding.kind >= FindingKind::BadBox) return m_game->present();
    showLowerDocks(*m_lanes);
}

void Workspaces::showLesson()
{
    if (m_kind != Kind::Learn) switchTo(Kind::Learn);
    // Whatever the last step brought forward is put back.
    for (Dock* dock : lowerDocks()) dock->hide();
    for (Dock* dock : {m_inspector, m_pools, m_work}) dock->raise();
    m_lesson->present();
}

void Workspaces::setPresenting(bool on)
{
    remember();
    m_presenting = on;
    // Some widgets keep the font of a style sheet that is taken away, so the usual size is set in so many words.
    const auto enlarge = [&](QWidget& part, double factor) {
        part.setStyleSheet(
            QString("* { font-size: %1pt; }").arg((on ? factor : 1) * QFontInfo(m_window.font()).pointSizeF()));
    };
    for (Dock* dock : docks()) enlarge(*dock, dock == m_lesson ? presentedLesson : presentedPanels);
    enlarge(*m_window.findChild<Canvas*>(), presentedLesson);
    enter(m_kind);
}

void Workspaces::walk(int way)
{
    // A lesson's pseudo-code says where the walk has got to.
    if (m_kind != Kind::Learn) showLowerDocks(*m_walk);
    m_walkPanel->walk(way);
}

QAction* Workspaces::addTimelineSwitch(QMenu& menu)
{
    QAction* action = addSwitch(menu, tr("&Timeline"), {Qt::Key_T}, false, [this](bool on) {
        if (on) return showLowerDocks(*m_timeline);
        for (Dock* dock : lowerDocks()) dock->hide();
    });
    explain(*action, tr("Plots, pool lanes, the steps inside a frame, and breakpoints"));
    const auto follow = [this, action] { action->setChecked(!std::ranges::all_of(lowerDocks(), &QWidget::isHidden)); };
    for (const Dock* dock : lowerDocks())
        connect(dock->toggleViewAction(), &QAction::toggled, action, follow, Qt::QueuedConnection);
    return action;
}

void Workspaces::showLowerDocks(Dock& front)
{
    if (std::ranges::all_of(lowerDocks(), &QWidget::isHidden)) {
        for (Dock* dock : lowerDocks()) dock->show();
        m_window.resizeDocks({&front}, {std::max(150, m_window.height() / 5)}, Qt::Vertical);
    }
    front.present();
}

void Workspaces::addControls(QMenu& viewMenu, QMenu& editMenu, QToolBar& bar)
{
    explain(*addOption(viewMenu, m_options, tr("&Design"), {Qt::Key_F5}, [this] { switchTo(Kind::Design); }),
            tr("The panels for building a level"));
    explain(*addOption(viewMenu, m_options, tr("De&bug"), {Qt::Key_F6}, [this] { switchTo(Kind::Debug); }),
            tr("The panels for watching the engine work"));
    explain(*addOption(viewMenu, m_options, tr("Lear&n"), {Qt::Key_F8}, [this] { switchTo(Kind::Learn); }),
            tr("A course in collision optimisation"));
    bar.addActions(m_options.actions());
    QMenu* panels = viewMenu.addMenu(tr("&Panels"));
    for (const Dock* dock : docks()) panels->addAction(dock->toggleViewAction());
    addCommand(viewMenu, tr("&Reset layout"), {}, [this] {
        arrange();
        placeLeftoverDocks();
    });
    addCommand(editMenu, tr("&Find…"), {QKeySequence::Find}, m_startSearch);
    connect(&m_session, &Session::opened, this, &Workspaces::fitToWhatIsOpen);
}

void Workspaces::switchTo(Kind kind)
{
    remember();
    enter(m_session.trace() && kind == Kind::Debug ? Kind::Game : kind);
}

QString Workspaces::name() const
{
    constexpr auto names = nameList("design", "debug", "game", "learn");
    return qs(names.at(static_cast<std::size_t>(m_kind)));
}

void Workspaces::fitToWhatIsOpen()
{
    const bool trace = m_session.trace() != nullptr;
    m_options.actions().front()->setEnabled(!trace);
    m_options.actions().back()->setEnabled(!trace);
    for (const Dock* dock : {m_reactions, m_work, m_inspector, m_outline, m_problems, m_faults, m_walk, m_lesson})
        dock->toggleViewAction()->setVisible(!trace);
    m_game->toggleViewAction()->setVisible(trace);
    for (QToolButton* button : m_types->titleBarWidget()->findChildren<QToolButton*>()) button->setHidden(trace);
    if (trace != (m_kind == Kind::Game)) switchTo(Kind::Debug);
}

QList<Dock*> Workspaces::lowerDocks() const
{
    return m_kind == Kind::Game ? QList{m_timeline, m_lanes, m_breakpoints}
                                : QList{m_timeline, m_lanes, m_walk, m_breakpoints};
}

void Workspaces::restore()
{
    const QString last = QSettings().value("layout/workspace").toString();
    if (last == "learn") return enter(Kind::Learn);
    enter(last == "design" ? Kind::Design : Kind::Debug);
}

void Workspaces::remember() const
{
    QSettings settings;
    settings.setValue("layout/workspace", name());
    settings.setValue(layoutKey(), m_window.saveState(layoutVersion));
}

/// Large text needs wider docks, so it has layouts of its own.
QString Workspaces::layoutKey() const
{
    return "layout/" + name() + (m_presenting ? "-presented" : "");
}

QList<Dock*> Workspaces::docks() const
{
    return QList<Dock*>{m_types,    m_matrix,   m_reactions, m_work, m_inspector,   m_outline,
                        m_problems, m_pools,    m_why,       m_node, m_faults,      m_findings,
                        m_game,     m_timeline, m_lanes,     m_walk, m_breakpoints, m_lesson};
}

void Workspaces::enter(Kind kind)
{
    m_kind = kind;
    const QList<QAction*> options = m_options.actions();
    (kind == Kind::Learn ? options.back() : options.at(kind == Kind::Design ? 0 : 1))->setChecked(true);
    for (Dock* dock : docks()) dock->hide();
    if (!m_window.restoreState(QSettings().value(layoutKey()).toByteArray(), layoutVersion)) arrange();
    placeLeftoverDocks();
    Q_EMIT entered(kind);
}

void Workspaces::arrange()
{
    for (Dock* dock : docks()) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    const int unit = qRound(m_window.fontMetrics().height() * (m_presenting ? presentedPanels : 1));
    const int left = std::max(232, 15 * unit);
    const int right = std::max(260, 17 * unit);
    if (m_kind == Kind::Design) {
        stack(Qt::LeftDockWidgetArea, {{m_types}, {m_matrix}, {m_reactions, m_work}}, {150, 240, 270}, left);
        stack(Qt::RightDockWidgetArea,
              {{m_inspector, m_why, m_node, m_faults}, {m_outline, m_problems, m_pools, m_findings}}, {400, 260},
              right);
        for (Dock* dock : {m_work, m_why, m_node, m_faults, m_findings}) dock->hide();
    } else if (m_kind == Kind::Learn) {
        arrangeForLearning(unit, right);
    } else if (m_kind == Kind::Game) {
        stack(Qt::LeftDockWidgetArea, {{m_types}, {m_matrix}, {m_game}}, {130, 220, 310}, left);
        stack(Qt::RightDockWidgetArea, {{m_why, m_node}, {m_findings, m_pools}}, {440, 220}, right + 2 * unit);
    } else {
        stack(Qt::LeftDockWidgetArea, {{m_types, m_outline}, {m_matrix, m_reactions}, {m_work}}, {175, 270, 215}, left);
        stack(Qt::RightDockWidgetArea, {{m_inspector, m_why, m_node, m_faults}, {m_pools, m_findings, m_problems}},
              {370, 290}, right);
        for (Dock* dock : {m_outline, m_reactions}) dock->hide();
    }
    stack(Qt::BottomDockWidgetArea, {lowerDocks()}, {170}, 0);
    // On a small screen the strip under the canvas has to do, until more is asked for.
    constexpr int tallEnough = 850;
    for (Dock* dock : lowerDocks())
        dock->setVisible(m_kind == Kind::Game || (m_kind == Kind::Debug && m_window.height() >= tallEnough));
}

/// Those that a layout leaves out need a place all the same, for when the Panels menu shows them.
void Workspaces::placeLeftoverDocks()
{
    for (Dock* dock : docks()) {
        if (dock->isFloating() || m_window.dockWidgetArea(dock) != Qt::NoDockWidgetArea) continue;
        m_window.addDockWidget(Qt::RightDockWidgetArea, dock);
        m_window.tabifyDockWidget(m_why, dock);
        dock->hide();
    }
}

void Workspaces::arrangeForLearning(int unit, int right)
{
    stack(Qt::LeftDockWidgetArea, {{m_lesson}}, {600}, m_presenting ? 26 * unit : std::max(340, 22 * unit));
    const QList<Dock*> about{m_inspector, m_why, m_node, m_faults};
    const QList<Dock*> work{m_work, m_matrix, m_types};
    const QList<Dock*> events{m_pools, m_findings};
    stack(Qt::RightDockWidgetArea, {about, work, events}, m_presenting ? QList{230, 250, 190} : QList{260, 230, 180},
          right);
}

/// Each group is one place in the column, with a tab for each of its docks.
void Workspaces::stack(Qt::DockWidgetArea area, const QList<QList<Dock*>>& groups, const QList<int>& heights, int width)
{
    QList<QDockWidget*> fronts;
    for (const QList<Dock*>& group : groups) {
        m_window.addDockWidget(area, group.front());
        fronts << group.front();
    }
    for (const QList<Dock*>& group : groups) {
        for (Dock* dock : group.mid(1)) m_window.tabifyDockWidget(group.front(), dock);
        for (Dock* dock : group) dock->show();
        group.front()->raise();
    }
    m_window.resizeDocks(fronts, heights, Qt::Vertical);
    if (width > 0) m_window.resizeDocks({fronts.front()}, {width}, Qt::Horizontal);
}

}  // namespace broadscope::ui
