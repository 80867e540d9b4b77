#pragma once

#include <QDockWidget>
#include <QHBoxLayout>
#include <QLabel>

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>

namespace broadscope::ui {

/// An arrangement of the docks. `Game` takes the place of `Debug` while the source cannot be edited.
enum class Workspace : std::uint8_t { Design, Debug, Game, Learn };

/// The menus to which a panel can add commands.
enum class MenuId : std::uint8_t { Edit, View, Tools, Simulation, Debug, Game };

/// Holds one panel, and collects what that panel adds to the window: heading buttons, menu commands, a count in the
/// status line and a search field. When the dock has a tab, its heading shrinks to a strip to drag it by.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// `Added` puts the panel in a scroll area. `Own` is for a panel that scrolls by itself, or never needs to.
    enum class Scrolling : std::uint8_t { Own, Added };

    /// `name` identifies the dock in saved layouts.
    Dock(const QString& name, const QString& title);

    void setPanel(QWidget* panel, Scrolling scrolling);

    /// Adds a widget at the right-hand end of the heading.
    void addToHeading(QWidget* widget);

    /// Adds an icon button to the heading, and returns it.
    QWidget* addButton(const QString& iconName, const QString& name, const std::function<void()>& act);

    /// Adds a command to one of the window's menus. It is enabled while the source has what the panel needs.
    /// Call this from the panel's constructor.
    QAction* addMenuCommand(MenuId menu, const QString& text, const QList<QKeySequence>& shortcuts,
                            const std::function<void()>& run);
    [[nodiscard]] QList<QAction*> menuCommands(MenuId menu) const;

    /// Shows a button such as "3 problems" in the status line, which opens this dock. A count of 0 hides the button.
    void setStatusCount(std::size_t count, std::string_view noun);

    /// Makes Edit > Find open this dock and call `focusSearchField`, while the source has what the panel needs.
    void setSearchHandler(std::function<void()> focusSearchField) { m_searchHandler = std::move(focusSearchField); }
    [[nodiscard]] const std::function<void()>& searchHandler() const { return m_searchHandler; }

    /// Returns the workspace that the window is in.
    [[nodiscard]] Workspace workspace() const { return m_workspace; }
    void setWorkspace(Workspace workspace) { m_workspace = workspace; }

    /// Offers or withdraws the panel's entry in View > Panels and its menu commands.
    void setAvailable(bool available);
    [[nodiscard]] bool isAvailable() const;

    /// Opens the dock and brings its tab to the front.
    void present();

Q_SIGNALS:
    void aboutToPresent();

    /// Emitted with the text for the status line's button, which is empty if the button is to be hidden.
    void statusTextChanged(const QString& text);

private:
    void fitHeading();

    QLabel* m_title;
    QHBoxLayout* m_heading;
    std::map<MenuId, QList<QAction*>> m_commands;
    std::function<void()> m_searchHandler;
    Workspace m_workspace = Workspace::Debug;
};

}  // namespace broadscope::ui
