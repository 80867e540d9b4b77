#pragma once

#include "ui/shell/capturing.h"
#include "ui/shell/debugging.h"
#include "ui/shell/editing.h"
#include "ui/shell/learning.h"
#include "ui/shell/map_follower.h"
#include "ui/shell/toolbox.h"
#include "ui/shell/workspaces.h"

#include <QMainWindow>

namespace broadscope::ui {

/// Puts the parts together. It opens on an empty level, paused.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] Files& files() { return *m_files; }
    [[nodiscard]] Capturing& capturing() { return *m_capturing; }
    [[nodiscard]] LessonRunner& lessonRunner() { return m_learning->lessonRunner(); }
    [[nodiscard]] Canvas& canvas() { return *m_canvas; }

    /// The docks have a menu of their own, and the bars cannot be hidden.
    QMenu* createPopupMenu() override { return nullptr; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildControls(QToolBar& overlayBar, QToolBar& optionBar);
    void showTitle();

    Session m_session;
    Canvas* m_canvas;
    Banners* m_banners;
    std::unique_ptr<Files> m_files;
    std::unique_ptr<Workspaces> m_workspaces;
    std::unique_ptr<Toolbox> m_toolbox;
    std::unique_ptr<Editing> m_editing;
    std::unique_ptr<Debugging> m_debugging;
    std::unique_ptr<MapFollower> m_maps;
    std::unique_ptr<Capturing> m_capturing;
    std::unique_ptr<Learning> m_learning;
};

}  // namespace broadscope::ui
