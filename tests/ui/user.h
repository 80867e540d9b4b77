#pragma once

#include "core/frame/frame.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/banners.h"

#include <QAbstractItemView>
#include <QTemporaryDir>
#include <QTest>

namespace broadscope::test {

constexpr std::string_view leaveUnsavedWork = "--leave-unsaved-work";

/// A window, and someone at its mouse and keyboard. Events go in where the windowing system's would, so they pass
/// through focus, shortcuts and grabs. After each, the simulation has caught up.
class User {
public:
    enum class Memory : std::uint8_t { Fresh, Kept };

    explicit User(Memory settings = Memory::Fresh);

    /// Paused at frame 0, on a level written as for `levelOf`.
    explicit User(const std::string& members);
    ~User();
    User(const User&) = delete;
    User& operator=(const User&) = delete;

    [[nodiscard]] ui::MainWindow& window() const { return *m_window; }
    [[nodiscard]] ui::Session& session() const { return m_window->session(); }
    [[nodiscard]] const Level& level() const { return session().document.level(); }
    [[nodiscard]] const Frame& frame() const { return *session().playback.frame(); }
    [[nodiscard]] int undoSteps() const { return session().document.undoStack().index(); }
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// These throw if there is no such thing.
    [[nodiscard]] const LevelObject& object(const std::string& id) const;
    [[nodiscard]] const FrameObject& seen(const std::string& id) const;
    [[nodiscard]] TypePair cell(const std::string& one, const std::string& other) const;
    /// The visible widget with this accessible name or text.
    [[nodiscard]] QWidget& widget(const QString& name) const;

    [[nodiscard]] bool shows(const QString& name) const;
    [[nodiscard]] std::string banner(ui::Banners::Topic topic) const;

    /// What the labels of a panel say.
    [[nodiscard]] std::string textIn(const QString& panel) const;
    /// Returns its path.
    [[nodiscard]] QString write(const QString& name, const std::string& bytes) const;

    /// Ids, with spaces between.
    [[nodiscard]] std::string selected() const;
    [[nodiscard]] std::string pairs() const;
    [[nodiscard]] std::string status() const;
    [[nodiscard]] std::string saved() const;

    void load(Level level);
    void settle();

    // On the canvas, at points of the world.
    void hover(Vec2 point, Qt::KeyboardModifiers modifiers = {});
    void press(Vec2 point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void release(Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void click(Vec2 point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(Vec2 point);
    void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    /// A distance on the screen, in the world.
    [[nodiscard]] float pixels(double count) const { return m_window->canvas().camera().inWorld(count); }

    void moveTo(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {});
    void pressHere(Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void clickOn(QWidget& widget, std::optional<QPoint> point = {}, Qt::MouseButton button = Qt::LeftButton);
    void clickOn(const QString& name);
    void clickItem(const QString& view, int row, int column = 0);
    void clickCell(const std::string& one, const std::string& other, Qt::MouseButton button = Qt::LeftButton);
    /// The first of that kind in the Findings panel.
    void clickFinding(const QString& kind);
    void showTab(const QString& title);

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void hold(Qt::Key key, bool down);
    void type(const QString& text);
    /// Replaces what a field holds, and presses Enter.
    void enter(const QString& field, const QString& text);
    void choose(const QString& box, const QString& item);
    /// Clicks through the menus: {"Edit", "Arrange", "Align left"}.
    void menu(const QStringList& titles);
    void step(int frames);

    /// Each waits for the next dialog or menu, in the order given, so call them before whatever opens it.
    void onDialog(std::function<void(QWidget&)> respond);
    void answer(const QString& button, QString* text = nullptr);
    void pickFile(const QString& path);
    void pickFromMenu(const QStringList& titles);

private:
    void clickThrough(QMenu* open, const QStringList& titles);
    void respond();

    QTemporaryDir m_folder;
    std::unique_ptr<ui::MainWindow> m_window;
    QWindow* m_pointedAt = nullptr;
    QPoint m_pointer;
    std::deque<std::function<void(QWidget&)>> m_responses;
    QTimer m_responder;
};

}  // namespace broadscope::test
