#pragma once

#include "ui/canvas/canvas.h"
#include "ui/capture/capture_controller.h"
#include "ui/files/file_controller.h"
#include "ui/shell/session.h"
#include "ui/state/lesson_runner.h"

#include <QMainWindow>

namespace broadscope::ui {

class DebugController;
class DesignController;
class EditController;
class LabController;
class LessonController;
class MapReloader;
class Toolbox;
class Workspaces;

/// Connects the parts of the window. It opens with an empty level, paused.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] FileController& files() { return *m_files; }
    [[nodiscard]] CaptureController& capturing() { return *m_capturing; }
    [[nodiscard]] LessonRunner& lessonRunner() { return *m_lessonRunner; }
    [[nodiscard]] Canvas& canvas() { return *m_canvas; }

    /// Disables Qt's context menu for docks and toolbars. The docks are in View > Panels, and the toolbars cannot be
    /// hidden.
    QMenu* createPopupMenu() override { return nullptr; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildControls(QToolBar& overlayBar, QToolBar& optionBar);
    void showTitle();

    Session m_session;
    Canvas* m_canvas;
    Banners* m_banners;
    std::unique_ptr<FileController> m_files;
    std::unique_ptr<LessonRunner> m_lessonRunner;
    std::unique_ptr<Workspaces> m_workspaces;
    std::unique_ptr<Toolbox> m_toolbox;
    std::unique_ptr<EditController> m_editing;
    std::unique_ptr<DebugController> m_debugging;
    std::unique_ptr<MapReloader> m_maps;
    std::unique_ptr<CaptureController> m_capturing;
    std::unique_ptr<LessonController> m_learning;
    std::unique_ptr<LabController> m_lab;
    bool m_wasShown = false;
    std::unique_ptr<DesignController> m_designing;
};

}  // namespace broadscope::ui
