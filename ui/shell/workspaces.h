#pragma once

#include "ui/playback/session.h"
#include "ui/shell/dock.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QToolBar>

namespace broadscope::ui {

class WalkPanel;
class WorkPanel;

/// The docks, and the ways of arranging them. Each workspace remembers how it was left.
class Workspaces : public QObject {
    Q_OBJECT

public:
    /// `Game` is what Debug becomes while a trace is open.
    enum class Kind : std::uint8_t { Design, Debug, Game, Learn };

    Workspaces(QMainWindow& window, Session& session);

    void addControls(QMenu& viewMenu, QMenu& editMenu, QToolBar& bar);
    [[nodiscard]] Kind kind() const { return m_kind; }
    void switchTo(Kind kind);

    void restore();
    void remember() const;

    /// The current one's, as settings spell it.
    [[nodiscard]] QString name() const;
    void setLessonPanel(QWidget* panel) { m_lesson->setWidget(panel); }
    void showLesson();
    [[nodiscard]] WorkPanel& workPanel() const { return *m_workPanel; }
    /// Makes the text of the panels and the canvas large, and the lesson's larger still.
    void setPresenting(bool on);

    void showProblems() { m_problems->present(); }
    void showFindings() { m_findings->present(); }
    /// Brings forward the panel that says most about it.
    void showPanelFor(const Finding& finding);
    void walk(int way);

    /// Shows and hides the docks under the canvas together.
    QAction* addTimelineSwitch(QMenu& menu);

Q_SIGNALS:
    void entered(broadscope::ui::Workspaces::Kind kind);
    void problemCountChanged(std::size_t count);
    void findingCountChanged(std::size_t count);

private:
    [[nodiscard]] QString layoutKey() const;
    [[nodiscard]] QList<Dock*> docks() const;
    [[nodiscard]] QList<Dock*> lowerDocks() const;
    void makeDebugDocks(Session& session);
    void fitToWhatIsOpen();
    void showLowerDocks(Dock& front);
    void enter(Kind kind);
    void arrange();
    void placeLeftoverDocks();
    void arrangeForLearning(int unit, int right);
    void stack(Qt::DockWidgetArea area, const QList<QList<Dock*>>& groups, const QList<int>& heights, int width);

    QMainWindow& m_window;
    Session& m_session;
    Kind m_kind = Kind::Debug;
    bool m_presenting = false;
    QActionGroup m_options{this};
    std::function<void()> m_startSearch;
    Dock* m_types = nullptr;
    Dock* m_matrix = nullptr;
    Dock* m_reactions = nullptr;
    Dock* m_work = nullptr;
    Dock* m_inspector = nullptr;
    Dock* m_outline = nullptr;
    Dock* m_problems = nullptr;
    Dock* m_pools = nullptr;
    Dock* m_why = nullptr;
    Dock* m_node = nullptr;
    Dock* m_faults = nullptr;
    Dock* m_findings = nullptr;
    Dock* m_timeline = nullptr;
    Dock* m_lanes = nullptr;
    Dock* m_walk = nullptr;
    Dock* m_breakpoints = nullptr;
    Dock* m_game = nullptr;
    Dock* m_lesson = nullptr;
    WalkPanel* m_walkPanel = nullptr;
    WorkPanel* m_workPanel = nullptr;
};

}  // namespace broadscope::ui
