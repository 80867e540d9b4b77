#include "ui/shell/main_window.h"

#include "core/level/edits/create.h"
#include "ui/capture/capture_controller.h"
#include "ui/controls/broad_phase_menu.h"
#include "ui/controls/simulation_menu.h"
#include "ui/controls/view_menu.h"
#include "ui/debugging/debug_controller.h"
#include "ui/design/design_controller.h"
#include "ui/editing/edit_controller.h"
#include "ui/files/file_menu.h"
#include "ui/grading/lab_controller.h"
#include "ui/help/help_menu.h"
#include "ui/learning/lesson_controller.h"
#include "ui/overlays/overlays.h"
#include "ui/shell/status_line.h"
#include "ui/theme/icons.h"
#include "ui/tools/toolbox.h"
#include "ui/tuning/tune_window.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/tool_bars.h"
#include "ui/workspaces/workspaces.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QWindow>

#include <algorithm>

namespace broadscope::ui {
namespace {

QString droppedFile(const QMimeData& data)
{
    return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow()
    : m_canvas(new Canvas(m_session.document, m_session.selection, m_session.playback, m_session.highlight,
                          m_session.editor, standardOverlays())),
      m_banners(new Banners)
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

    m_files = std::make_unique<FileController>(m_session.document, m_session.playback, m_session.loader,
                                               m_session.messages, *m_banners, *this);
    m_lessonRunner = std::make_unique<LessonRunner>(
        m_session.document, m_session.selection, m_session.playback, m_session.highlight, m_session.navigator,
        m_session.spoilers, m_session.messages,
        [this](Level level, const QString& name) { return m_files->openScratch(std::move(level), name); });
    m_workspaces = std::make_unique<Workspaces>(
        *this, m_session.document, m_session.playback,
        PanelServices{m_session.document, m_session.selection, m_session.playback, m_session.highlight,
                      m_session.editor, m_session.navigator, m_session.loader, m_session.spoilers, m_session.requests,
                      m_session.messages, *m_lessonRunner, m_session.survey, *m_canvas});
    buildControls(*overlayBar, *optionBar);

    auto* status = new StatusLine(m_session.playback, m_session.messages, *m_canvas);
    setStatusBar(status);
    QList<Dock*> docks = m_workspaces->docks();
    std::ranges::reverse(docks);
    for (Dock* dock : docks) status->addCountButton(*dock);
    connect(&m_session.document, &Document::originChanged, this, &MainWindow::showTitle);
    connect(&m_session.document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_session.playback, &Playback::failed, this, [this](const QString& why) {
        m_banners->post(Banners::Topic::Simulation,
                        tr("The simulation had to stop: %1. The level is safe, and can be saved.").arg(why),
                        {{tr("Restart"), [this] { m_session.loader.restart(); }}});
    });

    m_session.document.replace(starterLevel(), {tr("Untitled")});
    if (!restoreGeometry(QSettings().value("layout/geometry").toByteArray())) {
        const QSize usual(1440, 900);
        // This margin is for the title bar and desktop panels, which Wayland does not report. A screen too small for it
        // gets a maximised window, so that the status line stays in view.
        const QSize surround(16, 72);
        resize(usual.boundedTo(screen()->availableSize()));
        if (usual.boundedTo(screen()->availableSize() - surround) != usual) setWindowState(Qt::WindowMaximized);
    } else if (isMaximized()) {
        // The docks are laid out before the desktop maximises the window. In a smaller one they would lose their
        // widths.
        resize(screen()->availableSize());
        setWindowState(Qt::WindowMaximized);
    }
    createWinId();
    windowHandle()->installEventFilter(this);
    // Qt keeps pointers into a layout that is restored in a hidden, maximised window, and the next layout frees them.
    const Qt::WindowStates state = windowState();
    setWindowState(Qt::WindowNoState);
    m_workspaces->restore();
    setWindowState(state);
    m_canvas->setFocus();
}

/// Deletes the controllers and widgets explicitly, because they refer to `m_session`, which would otherwise be
/// destroyed first.
MainWindow::~MainWindow()
{
    // The focus is cleared first, or Qt would pass it on to widgets that are being destroyed.
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    m_session.survey.disconnect();
    m_designing.reset();
    m_lab.reset();
    m_learning.reset();
    m_capturing.reset();
    m_maps.reset();
    m_debugging.reset();
    m_editing.reset();
    m_toolbox.reset();
    m_workspaces.reset();
    m_lessonRunner.reset();
    m_files.reset();
    m_session.document.undoStack().disconnect();
    // The tab bars are left alone, because the layout owns them and uses them while the docks are removed.
    QList<QPointer<QWidget>> parts;
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (qobject_cast<QTabBar*>(child) == nullptr && !child->objectName().startsWith("qt_")) parts << child;
    }
    for (const QPointer<QWidget>& part : parts) delete part;
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == windowHandle() && event->type() == QEvent::MouseButtonRelease)
        QTimer::singleShot(0, m_canvas, &Canvas::reclaimFocus);
    return false;
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return moveFocusInReadingOrder(*this, next) || QMainWindow::focusNextPrevChild(next);
}

/// Qt drops the docks' saved widths when a window that is not yet shown is maximised, so they are restored again.
void MainWindow::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (!std::exchange(m_wasShown, true)) m_workspaces->restore();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
    if (!event->isAccepted()) return;
    findChild<TuneWindow*>()->close();
    m_workspaces->saveLayout();
    QSettings().setValue("layout/geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    // The file is opened later, so that a question about unsaved work does not block the program that it was dragged
    // from.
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

    m_toolbox =
        std::make_unique<Toolbox>(m_session.document, m_session.selection, m_session.playback, m_session.highlight,
                                  m_session.editor, m_session.messages, *m_canvas, tools, bar, optionBar);
    m_editing =
        std::make_unique<EditController>(edit, m_session.document, m_session.selection, m_session.playback,
                                         m_session.editor, m_session.messages, *m_canvas, m_toolbox->settings().snap);
    m_debugging = std::make_unique<DebugController>(
        m_session.document, m_session.selection, m_session.playback, m_session.navigator, m_session.loader,
        m_session.spoilers, m_session.requests, m_session.messages, *m_files, *m_workspaces, *m_banners);
    m_debugging->addControls(debug, optionBar);
    m_maps = std::make_unique<MapReloader>(m_session.document, m_session.messages, *m_files, *m_banners, *this);
    m_capturing = std::make_unique<CaptureController>(m_session.document, m_session.playback, m_session.navigator,
                                                      m_session.loader, m_session.messages, *m_files, *m_banners);
    m_capturing->addControls(game);
    m_learning = std::make_unique<LessonController>(m_session.playback, m_session.spoilers, m_session.messages,
                                                    *m_lessonRunner, *m_files, *m_workspaces, *m_canvas);
    m_learning->addControls(learn);
    m_lab = std::make_unique<LabController>(m_session.document, m_session.playback, m_session.selection, *m_files,
                                            *m_banners, *this);
    m_lab->addControls(learn);
    fillFileMenu(file, *m_files, *m_maps, m_session.document, m_session.selection, m_session.playback, m_session.loader,
                 m_session.highlight, m_session.messages, *m_canvas);
    fillViewMenu(view, overlayBar, *m_canvas, m_session.document, m_session.playback, *m_workspaces);
    connect(m_workspaces.get(), &Workspaces::entered, this,
            [this](Workspace workspace) { m_files->setPlayOnOpen(workspace != Workspace::Design); });
    bar.addSeparator();
    fillSimulationMenu(simulation, bar, m_session.playback, m_session.loader);
    m_designing = std::make_unique<DesignController>(m_session.document, m_session.playback, m_session.survey,
                                                     m_session.messages, *m_files, *m_banners, *m_canvas);
    m_designing->addControls(simulation, *m_editing);
    connect(m_files.get(), &FileController::opened, this, [this](const LoadedLevel* fromMap) {
        if (fromMap != nullptr && m_workspaces->current() != Workspace::Design)
            m_workspaces->switchTo(Workspace::Design);
    });
    bar.addSeparator();
    fillBroadPhaseMenu(simulation, bar, m_session.document, m_session.playback, *m_workspaces);

    addSpacer(bar);
    m_workspaces->addControls(view, edit, bar);
    addSpacer(overlayBar);
    (new TuneWindow(*this, m_session.document, m_session.playback, m_session.loader, *m_files, *m_banners))
        ->addControls(simulation, overlayBar);
    fillHelpMenu(help, overlayBar, *this);
    m_workspaces->addPanelCommands(MenuId::Edit, edit);
    m_workspaces->addPanelCommands(MenuId::View, view);
    m_workspaces->addPanelCommands(MenuId::Tools, tools);
    m_workspaces->addPanelCommands(MenuId::Simulation, simulation);
    m_workspaces->addPanelCommands(MenuId::Game, game);
    for (QToolButton* button : findChildren<QToolButton*>()) {
        if (button->defaultAction() != nullptr && qobject_cast<QToolBar*>(button->parentWidget()) != nullptr)
            button->setFocusPolicy(Qt::TabFocus);
    }
}

void MainWindow::showTitle()
{
    // Qt replaces [*] with the modified mark, so any [*] in the name is doubled to escape it.
    setWindowTitle(QString(m_session.document.origin().name).replace("[*]", "[*][*]") + "[*] – Broadscope");
    setWindowModified(m_session.document.isModified());
}

}  // namespace broadscope::ui
