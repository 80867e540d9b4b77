#include "ui/workspaces/workspaces.h"

#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/game_history.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QCoreApplication>
#include <QDataStream>
#include <QFontInfo>
#include <QSettings>

#include <algorithm>

namespace broadscope::ui {
namespace {

/// Raising this would discard the layouts that users have saved. A dock that a saved layout lacks is added to it.
constexpr int layoutVersion = 1;

// Presentation mode enlarges text by these factors.
constexpr double presentedLesson = 1.6;
constexpr double presentedPanels = 1.25;

/// The default sizes of a workspace's side columns, in pixels. The heights are those of its groups, from the top.
struct ColumnSizes {
    int leftWidth = 0;
    QList<int> leftHeights;
    int rightWidth = 0;
    QList<int> rightHeights;
};

ColumnSizes columnSizesOf(Workspace workspace, int lineHeight, bool presenting)
{
    const int unit = qRound(lineHeight * (presenting ? presentedPanels : 1));
    const int left = std::max(232, 15 * unit);
    const int right = std::max(260, 17 * unit);
    switch (workspace) {
    case Workspace::Design: return {left, {430, 230, 180}, right, {330, 330, 180}};
    case Workspace::Debug: return {left, {175, 270, 215}, right, {370, 290, 180}};
    case Workspace::Game: return {left, {290, 370, 180}, right + 2 * unit, {420, 270, 180}};
    case Workspace::Learn: break;
    }
    if (presenting) return {23 * unit, {600, 180, 180}, right, {230, 250, 190}};
    return {std::max(340, 22 * unit), {600, 180, 180}, right, {260, 230, 180}};
}

}  // namespace

Workspaces::Workspaces(QMainWindow& window, const Document& document, Playback& playback, const PanelServices& services)
    : m_window(window), m_playback(playback)
{
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    for (const PanelInfo& info : panelTable()) {
        auto* dock = new Dock(info.title, QCoreApplication::translate("Panels", info.title));
        dock->setPanel(info.create(*dock, services), info.scrolling);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        connect(dock, &Dock::aboutToPresent, this, [this, dock] {
            if (docksIn(DockGroup::Bottom).contains(dock)) openBottomDocks(*dock);
        });
        m_panels.push_back({&info, dock});
    }
    connect(&document, &Document::opened, this, &Workspaces::adaptToSource);
    connect(&playback, &Playback::frameChanged, this, &Workspaces::updateAvailablePanels);
}

void Workspaces::addControls(QMenu& viewMenu, QMenu& editMenu, QToolBar& bar)
{
    explain(*addOption(viewMenu, m_options, tr("&Design"), {Qt::Key_F5}, [this] { switchTo(Workspace::Design); }),
            tr("The panels for building a level"));
    explain(*addOption(viewMenu, m_options, tr("De&bug"), {Qt::Key_F6}, [this] { switchTo(Workspace::Debug); }),
            tr("The panels for watching the engine work"));
    explain(*addOption(viewMenu, m_options, tr("Lear&n"), {Qt::Key_F8}, [this] { startLearning(); }),
            tr("A course in collision optimisation"));
    bar.addActions(m_options.actions());
    QMenu* panels = viewMenu.addMenu(tr("&Panels"));
    for (const Dock* dock : docks()) panels->addAction(dock->toggleViewAction());
    addCommand(viewMenu, tr("&Reset layout"), {}, [this] {
        applyDefaultLayout();
        placeRemainingDocks();
        withholdEmptyPanels();
    });
    addCommand(editMenu, tr("&Find…"), {QKeySequence::Find}, [this] { startSearch(); });
}

void Workspaces::addPanelCommands(MenuId id, QMenu& menu) const
{
    for (const Panel& panel : m_panels) menu.addActions(panel.dock->menuCommands(id));
}

QAction* Workspaces::addTimelineSwitch(QMenu& menu)
{
    QAction* action = addSwitch(menu, tr("&Timeline"), {Qt::Key_T}, false, [this](bool on) {
        if (on) return docksIn(DockGroup::Bottom).front()->present();
        for (Dock* dock : docksIn(DockGroup::Bottom)) dock->hide();
    });
    explain(*action, tr("Shows the plots, the pool lanes, the steps inside a frame, and the breakpoints"));
    const auto update = [this, action] {
        action->setChecked(!std::ranges::all_of(docksIn(DockGroup::Bottom), &QWidget::isHidden));
    };
    for (const Dock* dock : docks())
        connect(dock->toggleViewAction(), &QAction::toggled, this, update, Qt::QueuedConnection);
    return action;
}

QList<Dock*> Workspaces::docks() const
{
    QList<Dock*> all;
    for (const Panel& panel : m_panels) all << panel.dock;
    return all;
}

QString Workspaces::name() const
{
    constexpr auto names = nameList("design", "debug", "game", "learn");
    return qs(names.at(static_cast<std::size_t>(m_current)));
}

void Workspaces::switchTo(Workspace workspace)
{
    saveLayout();
    enter(!m_playback.source().can.edit && workspace == Workspace::Debug ? Workspace::Game : workspace);
}

void Workspaces::startLearning()
{
    if (!m_playback.source().can.edit) Q_EMIT courseNeedsLevel();
    // The trace is still open if the user chose to keep it.
    switchTo(m_playback.source().can.edit ? Workspace::Learn : Workspace::Debug);
}

void Workspaces::restore()
{
    const QString last = QSettings().value("layout/workspace").toString();
    if (last == "learn") return enter(Workspace::Learn);
    enter(last == "design" ? Workspace::Design : Workspace::Debug);
}

void Workspaces::saveLayout() const
{
    QSettings settings;
    settings.setValue("layout/workspace", name());
    settings.setValue(layoutKey(), m_window.saveState(layoutVersion));
    QStringList withheld;
    for (const Panel& panel : m_panels) {
        if (panel.withheld) withheld << panel.dock->objectName();
    }
    settings.setValue(layoutKey() + "-withheld", withheld);
}

void Workspaces::showLesson()
{
    if (m_current != Workspace::Learn) switchTo(Workspace::Learn);
    for (Dock* dock : docksIn(DockGroup::Bottom)) dock->hide();
    for (const Panel& panel : m_panels) {
        if (panel.info->learn.tab == 0) panel.dock->raise();
        if (panel.info->holdsLesson) panel.dock->present();
    }
    makeRoomToPresent();
}

/// On a projector the canvas needs the room. A step opens the panel that it points to.
void Workspaces::makeRoomToPresent()
{
    if (!m_presenting || m_current != Workspace::Learn) return;
    for (const Panel& panel : m_panels) {
        if (!panel.info->holdsLesson) panel.dock->hide();
    }
}

void Workspaces::showPanelsFor(const Finding& finding)
{
    if (m_current == Workspace::Design) switchTo(Workspace::Debug);
    // Of two such panels that share a group of tabs, the earlier in the table ends up in front.
    for (const Panel& panel : std::vector(m_panels.rbegin(), m_panels.rend())) {
        if (panel.info->opensFor != nullptr && panel.info->opensFor(finding) && panel.dock->isAvailable())
            panel.dock->present();
    }
}

void Workspaces::setPresenting(bool on, QWidget& canvas)
{
    saveLayout();
    m_presenting = on;
    // The usual size is set explicitly, because some widgets keep their font when a style sheet is removed.
    const auto enlarge = [&](QWidget& part, double factor) {
        part.setStyleSheet(
            QString("* { font-size: %1pt; }").arg((on ? factor : 1) * QFontInfo(m_window.font()).pointSizeF()));
    };
    for (const Panel& panel : m_panels)
        enlarge(*panel.dock, panel.info->holdsLesson ? presentedLesson : presentedPanels);
    enlarge(canvas, presentedLesson);
    enter(m_current);
}

/// Returns the settings key of the current layout. Presentation mode has its own layouts, because it needs wider docks.
QString Workspaces::layoutKey() const
{
    return "layout/" + name() + (m_presenting ? "-presented" : "");
}

QList<Dock*> Workspaces::docksIn(DockGroup group) const
{
    std::vector<Panel> panels = m_panels;
    std::erase_if(panels, [&](const Panel& panel) { return panel.info->placeIn(m_current).group != group; });
    std::ranges::stable_sort(panels, {}, [this](const Panel& panel) { return panel.info->placeIn(m_current).tab; });
    QList<Dock*> found;
    for (const Panel& panel : panels) found << panel.dock;
    return found;
}

void Workspaces::adaptToSource()
{
    const bool editable = m_playback.source().can.edit;
    m_options.actions().front()->setEnabled(editable);
    updateAvailablePanels();
    if (editable == (m_current == Workspace::Game)) switchTo(Workspace::Debug);
}

/// Called for each frame too, because what a source holds can change from one frame to the next.
void Workspaces::updateAvailablePanels()
{
    const SourceInfo source = m_playback.source();
    const GameContents contents = contentsOf(m_playback);
    if (m_source == source && m_contents == contents) return;
    m_source = source;
    m_contents = contents;
    for (const Panel& panel : m_panels) {
        const PanelInfo& info = *panel.info;
        const bool isUnsent = source.holds.gameDetails && info.needsSent != nullptr && !(contents.*info.needsSent);
        panel.dock->setAvailable((info.needs == nullptr || info.needs(source)) && !isUnsent);
    }
    withholdEmptyPanels();
}

/// Hides the open panels that a captured game has no data for, and brings them back when it has. One that the user
/// closed stays closed.
void Workspaces::withholdEmptyPanels()
{
    if (m_current != Workspace::Game || !m_playback.source().holds.gameDetails) return;
    for (Panel& panel : m_panels) {
        if (panel.info->needsSent == nullptr) continue;
        if (!panel.dock->isAvailable()) {
            panel.withheld = panel.withheld || !panel.dock->isHidden();
            panel.dock->hide();
        } else if (std::exchange(panel.withheld, false)) {
            const bool bottomIsClosed = std::ranges::all_of(docksIn(DockGroup::Bottom), &QWidget::isHidden);
            if (panel.info->game.group != DockGroup::Bottom || !bottomIsClosed) panel.dock->show();
        }
    }
}

void Workspaces::openBottomDocks(Dock& front)
{
    const QList<Dock*> bottom = docksIn(DockGroup::Bottom);
    if (!std::ranges::all_of(bottom, &QWidget::isHidden)) return;
    for (Panel& panel : m_panels) {
        if (!bottom.contains(panel.dock)) continue;
        panel.dock->setVisible(panel.dock->isAvailable());
        panel.withheld = m_current == Workspace::Game && !panel.dock->isAvailable();
    }
    const bool isTall = std::ranges::find(m_panels, &front, &Panel::dock)->info->isTall;
    m_window.resizeDocks({&front}, {std::max(150, m_window.height() / (isTall ? 3 : 5))}, Qt::Vertical);
}

void Workspaces::startSearch() const
{
    for (Dock* dock : docks()) {
        if (!dock->isAvailable() || !dock->searchHandler()) continue;
        dock->present();
        return dock->searchHandler()();
    }
}

void Workspaces::enter(Workspace workspace)
{
    m_current = workspace;
    const QList<QAction*> options = m_options.actions();
    (workspace == Workspace::Learn ? options.back() : options.at(workspace == Workspace::Design ? 0 : 1))
        ->setChecked(true);
    const QSettings settings;
    const QStringList withheld = settings.value(layoutKey() + "-withheld").toStringList();
    for (Panel& panel : m_panels) {
        panel.dock->hide();
        panel.dock->setWorkspace(workspace);
        panel.withheld = withheld.contains(panel.dock->objectName());
    }
    // A game's layout that was saved without that list is older than the Objects panel, and has no place for it.
    const bool isOutdated = workspace == Workspace::Game && !settings.contains(layoutKey() + "-withheld");
    if (isOutdated || !m_window.restoreState(settings.value(layoutKey()).toByteArray(), layoutVersion)) {
        applyDefaultLayout();
    } else {
        addNewDocks(settings.value(layoutKey()).toByteArray());
    }
    placeRemainingDocks();
    withholdEmptyPanels();
    makeRoomToPresent();
    Q_EMIT entered(workspace);
}

void Workspaces::applyDefaultLayout()
{
    for (Dock* dock : docks()) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    const ColumnSizes sizes = columnSizesOf(m_current, m_window.fontMetrics().height(), m_presenting);
    fillArea(Qt::LeftDockWidgetArea, {DockGroup::Left1, DockGroup::Left2, DockGroup::Left3}, sizes.leftHeights,
             sizes.leftWidth);
    fillArea(Qt::RightDockWidgetArea, {DockGroup::Right1, DockGroup::Right2, DockGroup::Right3}, sizes.rightHeights,
             sizes.rightWidth);
    fillArea(Qt::BottomDockWidgetArea, {DockGroup::Bottom}, {170}, 0);

    // On a small screen the bottom docks start closed, and the history strip under the canvas stands in for them.
    constexpr int tallEnough = 850;
    const bool showsBottom =
        m_current == Workspace::Game || (m_current == Workspace::Debug && m_window.height() >= tallEnough);
    for (const Panel& panel : m_panels) {
        const PanelPlace& place = panel.info->placeIn(m_current);
        if (place.closed || (place.group == DockGroup::Bottom && !showsBottom)) panel.dock->hide();
    }
}

/// Gives a tab to each of the workspace's docks that is newer than its saved layout.
void Workspaces::addNewDocks(const QByteArray& layout)
{
    const auto isSaved = [&layout](const Dock* dock) {
        QByteArray name;
        QDataStream stream(&name, QIODevice::WriteOnly);
        stream << dock->objectName();
        return layout.contains(name);
    };
    for (const Panel& panel : m_panels) {
        const PanelPlace& place = panel.info->placeIn(m_current);
        if (place.group == DockGroup::None || place.closed || isSaved(panel.dock)) continue;
        const QList<Dock*> group = docksIn(place.group);
        const auto neighbour = std::ranges::find_if(group, isSaved);
        if (neighbour == group.end()) continue;
        m_window.tabifyDockWidget(*neighbour, panel.dock);
        panel.dock->show();
    }
}

/// Gives a hidden tab to each dock that the layout leaves out, so that View > Panels has somewhere to show it.
void Workspaces::placeRemainingDocks()
{
    for (Dock* dock : docks()) {
        if (dock->isFloating() || m_window.dockWidgetArea(dock) != Qt::NoDockWidgetArea) continue;
        m_window.addDockWidget(Qt::RightDockWidgetArea, dock);
        if (Dock* neighbour = docksIn(DockGroup::Right1).front(); neighbour != dock)
            m_window.tabifyDockWidget(neighbour, dock);
        dock->hide();
    }
}

/// Stacks groups of tabbed docks in one area of the window. A width of 0 leaves the width alone.
void Workspaces::fillArea(Qt::DockWidgetArea area, const QList<DockGroup>& groups, const QList<int>& heights, int width)
{
    QList<QDockWidget*> fronts;
    QList<int> frontHeights;
    QList<QList<Dock*>> filled;
    for (qsizetype index = 0; index < groups.size(); ++index) {
        const QList<Dock*> tabs = docksIn(groups[index]);
        if (tabs.isEmpty()) continue;
        m_window.addDockWidget(area, tabs.front());
        fronts << tabs.front();
        frontHeights << heights[index];
        filled << tabs;
    }
    for (const QList<Dock*>& tabs : filled) {
        for (Dock* dock : tabs.mid(1)) m_window.tabifyDockWidget(tabs.front(), dock);
        for (Dock* dock : tabs) dock->show();
        tabs.front()->raise();
    }
    m_window.resizeDocks(fronts, frontHeights, Qt::Vertical);
    if (width > 0) m_window.resizeDocks({fronts.front()}, {width}, Qt::Horizontal);
}

}  // namespace broadscope::ui
