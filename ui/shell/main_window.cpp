#include "ui/shell/main_window.h"

#include "ui/overlays/overlays.h"
#include "ui/shell/menus.h"
#include "ui/shell/status_line.h"
#include "ui/shell/tune_window.h"
#include "ui/theme/icons.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QWindow>

namespace broadscope::ui {
namespace {

QToolBar* makeBar(const QString& name, const QString& title)
{
    auto* bar = new QToolBar(title);
    bar->setObjectName(name);
    bar->setAccessibleName(title);
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    // Qt's own icon for what does not fit is black, which the dark theme hides.
    if (auto* more = bar->findChild<QToolButton*>("qt_toolbar_ext_button")) {
        more->setIcon(icon("more"));
        more->setAccessibleName(QObject::tr("More %1").arg(title.toLower()));
        more->setToolTip(more->accessibleName());
    }
    return bar;
}

void addSpacer(QToolBar& bar)
{
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(spacer);
}

QString droppedFile(const QMimeData& data)
{
    return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow() : m_canvas(new Canvas(m_session, standardOverlays())), m_banners(new Banners)
{
    setWindowIcon(icon("broadscope"));
    setAcceptDrops(true);
    QToolBar* overlayBar = makeBar("overlayBar", tr("Overlays"));
    QToolBar* optionBar = makeBar("optionBar", tr("Tool options"));
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(overlayBar);
    column->addWidget(m_banners);
    column->addWidget(m_canvas, 1);
    column->addWidget(optionBar);
    setCentralWidget(centre);

    m_files = std::make_unique<Files>(m_session, *m_banners, *this);
    m_workspaces = std::make_unique<Workspaces>(*this, m_session);
    buildControls(*overlayBar, *optionBar);

    auto* status = new StatusLine(m_session, *m_canvas);
    setStatusBar(status);
    connect(m_workspaces.get(), &Workspaces::problemCountChanged, status, &StatusLine::showProblemCount);
    connect(m_workspaces.get(), &Workspaces::findingCountChanged, status, &StatusLine::showFindingCount);
    connect(status, &StatusLine::findingsClicked, m_workspaces.get(), &Workspaces::showFindings);
    connect(status, &StatusLine::problemsClicked, m_workspaces.get(), &Workspaces::showProblems);
    connect(&m_session.document, &Document::originChanged, this, &MainWindow::showTitle);
    connect(&m_session.document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_session.playback, &Playback::failed, this, [this](const QString& why) {
        m_banners->post(Banners::Topic::Simulation,
                        tr("The simulation had to stop: %1. The level is safe, and can be saved.").arg(why),
                        {{tr("Restart"), [this] { m_session.restart(); }}});
    });

    m_session.document.replace(starterLevel(), {tr("Untitled")});
    if (!restoreGeometry(QSettings().value("layout/geometry").toByteArray())) {
        const QSize usual(1440, 900);
        // The title bar would otherwise push the status line off a small screen. Wayland does not say what its panels
        // take.
        const QSize surround(16, 72);
        resize(usual.boundedTo(screen()->availableSize()));
        if (usual.boundedTo(screen()->availableSize() - surround) != usual) setWindowState(Qt::WindowMaximized);
    }
    createWinId();
    windowHandle()->installEventFilter(this);
    m_workspaces->restore();
    m_canvas->setFocus();
}

/// Widgets refer to the session, which as a member would otherwise be gone before them.
MainWindow::~MainWindow()
{
    // Or the focus would go looking for its next stop among widgets that are half gone.
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    m_learning.reset();
    m_capturing.reset();
    m_maps.reset();
    m_debugging.reset();
    m_editing.reset();
    m_toolbox.reset();
    m_workspaces.reset();
    m_files.reset();
    m_session.document.undoStack().disconnect();
    // The tab bars are the layout's, which goes on using them as the docks leave.
    QList<QPointer<QWidget>> parts;
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (qobject_cast<QTabBar*>(child) == nullptr && !child->objectName().startsWith("qt_")) parts << child;
    }
    for (const QPointer<QWidget>& part : parts) delete part;
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == windowHandle() && event->type() == QEvent::MouseButtonRelease)
        QTimer::singleShot(0, &m_session, &Session::clickedInPanel);
    return false;
}

/// Docks can be moved, so the order is worked out afresh: the main bar, then each column from left to right.
bool MainWindow::focusNextPrevChild(bool next)
{
    QList<QWidget*> stops = findChildren<QWidget*>();
    stops.removeIf([this](const QWidget* widget) {
        // The docks behind a tab count as visible, but are parked off the window.
        const bool parked = widget->mapTo(this, widget->rect().topRight()).x() < 0;
        return !widget->isVisible() || !widget->isEnabled() || parked || widget->window() != this ||
               widget->focusProxy() != nullptr || (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    std::ranges::stable_sort(stops, {}, [this](const QWidget* widget) {
        const QWidget* part = widget;
        while (part->parentWidget() != this) part = part->parentWidget();
        const QPoint at = widget->mapTo(this, widget->rect().center());
        const bool onBar = qobject_cast<const QToolBar*>(widget->parentWidget()) != nullptr;
        const int row = onBar ? widget->parentWidget()->mapTo(this, QPoint()).y() : at.y();
        return std::tuple(qobject_cast<const QToolBar*>(part) == nullptr, part->x(), part->y(), row / 8, at.x());
    });
    const qsizetype current = stops.indexOf(focusWidget());
    if (current < 0) return QMainWindow::focusNextPrevChild(next);
    stops[(current + stops.size() + (next ? 1 : -1)) % stops.size()]->setFocus(next ? Qt::TabFocusReason
                                                                                    : Qt::BacktabFocusReason);
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
    if (!event->isAccepted()) return;
    findChild<TuneWindow*>()->close();
    m_workspaces->remember();
    QSettings().setValue("layout/geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    // Later, so that a question about unsaved work does not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event->mimeData())] { m_files->openAsking(path); });
}

void MainWindow::buildControls(QToolBar& overlayBar, QToolBar& optionBar)
{
    QMenu& file = *menuBar()->addMenu(tr("&File"));
    QMenu& edit = *menuBar()->addMenu(tr("&Edit"));
    QMenu& view = *menuBar()->addMenu(tr("&View"));
    QMenu& tools = *menuBar()->addMenu(tr("&Tools"));
    QMenu& simulation = *menuBar()->addMenu(tr("&Simulation"));
    QMenu& debug = *menuBar()->addMenu(tr("&Debug"));
    QMenu& game = *menuBar()->addMenu(tr("&Game"));
    QMenu& learn = *menuBar()->addMenu(tr("&Learn"));
    QMenu& help = *menuBar()->addMenu(tr("&Help"));
    QToolBar& bar = *makeBar("mainBar", tr("Tools and playback"));
    addToolBar(&bar);

    m_toolbox = std::make_unique<Toolbox>(m_session, *m_canvas, tools, bar, optionBar);
    m_editing = std::make_unique<Editing>(edit, m_session, *m_canvas, m_toolbox->settings().snap);
    for (QAction* action : edit.actions())
        connect(&m_session, &Session::opened, action, [this, action] { action->setVisible(!m_session.trace()); });
    m_debugging = std::make_unique<Debugging>(m_session, *m_files, *m_workspaces, *m_banners);
    m_debugging->addControls(debug, optionBar);
    m_maps = std::make_unique<MapFollower>(m_session, *m_files, *m_banners, *this);
    m_capturing = std::make_unique<Capturing>(m_session, *m_files, *m_banners);
    m_capturing->addControls(game);
    m_learning = std::make_unique<Learning>(m_session, *m_files, *m_workspaces, *m_canvas);
    m_learning->addControls(learn);
    fillFileMenu(file, *m_files, *m_maps, m_session, *m_canvas);
    fillViewMenu(view, overlayBar, *m_canvas, m_session, *m_workspaces);
    connect(m_workspaces.get(), &Workspaces::entered, this,
            [this](Workspaces::Kind kind) { m_files->setPlayOnOpen(kind != Workspaces::Kind::Design); });
    bar.addSeparator();
    fillSimulationMenu(simulation, bar, m_session);
    bar.addSeparator();
    fillBroadPhaseMenu(simulation, bar, m_session);

    addSpacer(bar);
    m_workspaces->addControls(view, edit, bar);
    addSpacer(overlayBar);
    (new TuneWindow(*this, m_session, *m_files, *m_banners))->addControls(simulation, overlayBar);
    fillHelpMenu(help, overlayBar, *this);
    for (QToolButton* button : findChildren<QToolButton*>()) {
        if (button->defaultAction() != nullptr && qobject_cast<QToolBar*>(button->parentWidget()) != nullptr)
            button->setFocusPolicy(Qt::TabFocus);
    }
}

void MainWindow::showTitle()
{
    // Qt takes [*] for the place of the modified mark, and a doubled one for itself.
    setWindowTitle(QString(m_session.document.origin().name).replace("[*]", "[*][*]") + "[*] – Broadscope");
    setWindowModified(m_session.document.isModified());
}

}  // namespace broadscope::ui
