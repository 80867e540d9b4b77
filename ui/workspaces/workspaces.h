#pragma once

#include "ui/workspaces/panel_table.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

#include <optional>
#include <vector>

namespace broadscope::ui {

/// Creates a dock for each row of the panel table, and arranges the docks. Each workspace remembers its layout.
class Workspaces : public QObject {
    Q_OBJECT

public:
    Workspaces(QMainWindow& window, const Document& document, Playback& playback, const PanelServices& services);

    void addControls(QMenu& viewMenu, QMenu& editMenu, QToolBar& bar);

    /// Appends the commands that the panels have for one menu.
    void addPanelCommands(MenuId id, QMenu& menu) const;

    /// Adds a switch that shows and hides the docks under the canvas together.
    QAction* addTimelineSwitch(QMenu& menu);

    [[nodiscard]] QList<Dock*> docks() const;
    [[nodiscard]] Workspace current() const { return m_current; }

    /// Returns the current workspace's name, as the settings spell it.
    [[nodiscard]] QString name() const;

    void switchTo(Workspace workspace);

    /// Enters the workspace that was in use when the window last closed.
    void restore();
    void saveLayout() const;

    /// Switches to the Learn workspace, and puts its front tabs back in front.
    void showLesson();

    /// Brings forward the panels that explain a finding.
    void showPanelsFor(const Finding& finding);

    /// Enlarges the text in the panels and in the central `canvas`, or restores its usual size.
    void setPresenting(bool on, QWidget& canvas);

Q_SIGNALS:
    /// The user has asked for the course while a trace is open.
    void courseNeedsLevel();
    void entered(broadscope::ui::Workspace workspace);

private:
    struct Panel {
        const PanelInfo* info = nullptr;
        Dock* dock = nullptr;
        bool withheld = false;  ///< The layout has it open, but it is hidden until a game sends its data.
    };

    [[nodiscard]] QString layoutKey() const;

    /// Returns the docks that the current workspace's default layout puts in a group, front tab first.
    [[nodiscard]] QList<Dock*> docksIn(DockGroup group) const;

    void startLearning();
    void adaptToSource();
    void updateAvailablePanels();
    void withholdEmptyPanels();
    void openBottomDocks(Dock& front);
    void startSearch() const;
    void enter(Workspace workspace);
    void applyDefaultLayout();
    void makeRoomToPresent();
    void addNewDocks(const QByteArray& layout);
    void placeRemainingDocks();
    void fillArea(Qt::DockWidgetArea area, const QList<DockGroup>& groups, const QList<int>& heights, int width);

    QMainWindow& m_window;
    Playback& m_playback;
    std::vector<Panel> m_panels;
    Workspace m_current = Workspace::Debug;
    std::optional<SourceInfo> m_source;  ///< The source for which the panels were last made available.
    GameContents m_contents;
    bool m_presenting = false;
    QActionGroup m_options{this};
};

}  // namespace broadscope::ui
