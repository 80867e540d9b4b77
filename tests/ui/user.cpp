#include "tests/ui/user.h"

#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "ui/panels/matrix/matrix_panel.h"
#include "ui/shell/status_line.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QSaveFile>
#include <QScrollArea>
#include <QSettings>
#include <QTreeWidget>

namespace broadscope::test {
namespace {

QString withoutMarks(QString text)
{
    return text.remove('&').remove("…");
}

QWidget* lookFor(const QWidget& parent, const QString& name)
{
    QWidget* byText = nullptr;
    for (QWidget* child : parent.findChildren<QWidget*>()) {
        if (!child->isVisible()) continue;
        if (child->accessibleName() == name) return child;
        const auto* button = qobject_cast<QAbstractButton*>(child);
        if (byText == nullptr && button != nullptr && withoutMarks(button->text()) == name) byText = child;
    }
    return byText;
}

QWidget* findNamed(const QWidget& parent, const QString& name)
{
    if (QWidget* found = lookFor(parent, name)) return found;
    throw std::invalid_argument("nothing visible is called " + name.toStdString());
}

QAction* findTitled(const QWidget& menu, const QString& title)
{
    for (QAction* action : menu.actions()) {
        if (withoutMarks(action->text()) == title) return action;
    }
    throw std::invalid_argument("the menu has no " + title.toStdString());
}

}  // namespace

User::User(Memory settings)
{
    if (settings == Memory::Fresh) QSettings().clear();
    m_window = std::make_unique<ui::MainWindow>();
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(1366, 768);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get())) throw std::runtime_error("the window did not open");
    QObject::connect(&m_responder, &QTimer::timeout, [this] { respond(); });
    m_responder.start(5);
    settle();
}

User::User(const std::string& members) : User()
{
    load(levelOf(members));
}

User::~User()
{
    if (!m_responses.empty() && !QTest::currentTestFailed())
        QTest::qFail("an expected dialog or menu never opened", __FILE__, __LINE__);
}

const LevelObject& User::object(const std::string& id) const
{
    const LevelObject* found = level().find(id);
    if (found == nullptr) throw std::invalid_argument("the level has no " + id);
    return *found;
}

const FrameObject& User::seen(const std::string& id) const
{
    return objectIn(frame(), id);
}

TypePair User::cell(const std::string& one, const std::string& other) const
{
    return {level().setup.findType(one).value(), level().setup.findType(other).value()};
}

QWidget& User::widget(const QString& name) const
{
    return *findNamed(*m_window, name);
}

bool User::shows(const QString& name) const
{
    return lookFor(*m_window, name) != nullptr;
}

std::string User::textIn(const QString& panel) const
{
    QStringList texts;
    for (const QLabel* label : m_window->findChild<QDockWidget*>(panel)->findChildren<QLabel*>())
        texts << (label->isVisible() ? label->text() : "");
    return texts.join('\n').toStdString();
}

std::string User::banner(ui::Banners::Topic topic) const
{
    return m_window->findChild<ui::Banners*>()->textOn(topic).toStdString();
}

QString User::write(const QString& name, const std::string& bytes) const
{
    QSaveFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(bytes)) < 0 || !file.commit())
        throw std::runtime_error(file.errorString().toStdString());
    return path(name);
}

std::string User::selected() const
{
    std::string ids;
    for (const Identity item : session().selection.items()) ids += (ids.empty() ? "" : " ") + frame().nameOf(item);
    return ids;
}

std::string User::pairs() const
{
    return spelled(frame(), frame().pairs);
}

std::string User::status() const
{
    return m_window->findChild<ui::StatusLine*>()->message().toStdString();
}

std::string User::saved() const
{
    return writeLevel(level());
}

void User::load(Level level)
{
    session().playback.setPlaying(false);
    session().loader.open(std::move(level), {"test"});
    settle();
}

void User::settle()
{
    QApplication::processEvents();
    // There is no window manager to hand the focus back when a menu or a dialog closes.
    if (QApplication::focusWindow() != m_window->windowHandle() && m_window->isVisible())
        m_window->windowHandle()->requestActivate();
    session().playback.synchronise();
    QApplication::processEvents();
}

void User::hover(Vec2 point, Qt::KeyboardModifiers modifiers)
{
    moveTo(m_window->canvas(), m_window->canvas().camera().toScreen(point).toPoint(), modifiers);
}

void User::press(Vec2 point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    hover(point, modifiers);
    pressHere(modifiers, button);
}

void User::release(Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QTest::mouseRelease(m_pointedAt, button, modifiers, m_pointer);
    settle();
}

void User::click(Vec2 point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    press(point, modifiers, button);
    release(modifiers, button);
}

void User::doubleClick(Vec2 point)
{
    hover(point);
    QTest::mouseDClick(m_pointedAt, Qt::LeftButton, {}, m_pointer);
    settle();
}

void User::drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    press(from, modifiers, button);
    hover((from + to) / 2, modifiers);
    hover(to, modifiers);
    release(modifiers, button);
}

void User::moveTo(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers)
{
    m_pointedAt = widget.window()->windowHandle();
    m_pointer = widget.mapTo(widget.window(), point);
    QTest::mouseEvent(QTest::MouseMove, m_pointedAt, Qt::NoButton, modifiers, m_pointer);
    settle();
}

void User::pressHere(Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QTest::mousePress(m_pointedAt, button, modifiers, m_pointer);
    settle();
}

void User::clickOn(QWidget& widget, std::optional<QPoint> point, Qt::MouseButton button)
{
    for (QScrollArea* area : m_window->findChildren<QScrollArea*>()) {
        if (area->widget()->isAncestorOf(&widget)) area->ensureWidgetVisible(&widget);
    }
    const bool tickBox = widget.inherits("QCheckBox");
    moveTo(widget, point.value_or(tickBox ? QPoint(6, widget.height() / 2) : widget.rect().center()));
    const bool expectsAMenu = !m_responses.empty();
    pressHere({}, button);
    release({}, button);
    // In newer versions of Qt, a button does not wait for its menu to close.
    const auto isAnswered = [] { return QApplication::activePopupWidget() == nullptr; };
    if (expectsAMenu && !QTest::qWaitFor(isAnswered, 60'000)) throw std::runtime_error("a menu stayed open");
    settle();
}

void User::clickOn(const QString& name)
{
    // A banner that has just been posted is shown by one event, and put in its place by the next.
    for (int turn = 0; turn < 2; ++turn) QApplication::sendPostedEvents();
    clickOn(widget(name));
}

void User::clickItem(const QString& view, int row, int column)
{
    for (QAbstractItemView* items : m_window->findChildren<QAbstractItemView*>()) {
        if (items->accessibleName() != view) continue;
        const QModelIndex index = items->model()->index(row, column);
        items->scrollTo(index);
        return clickOn(*items->viewport(), items->visualRect(index).center());
    }
    throw std::invalid_argument("no list is called " + view.toStdString());
}

void User::clickCell(const std::string& one, const std::string& other, Qt::MouseButton button)
{
    auto* matrix = m_window->findChild<ui::MatrixPanel*>();
    clickOn(*matrix->viewport(), matrix->rectOf(cell(one, other)).center(), button);
}

void User::clickFinding(const QString& kind)
{
    auto& tree = dynamic_cast<QTreeWidget&>(widget("Findings list"));
    const QTreeWidgetItem* entry = tree.findItems(kind, Qt::MatchStartsWith).at(0);
    tree.scrollToItem(entry, QAbstractItemView::PositionAtTop);
    clickOn(*tree.viewport(), tree.visualItemRect(entry).topLeft() + QPoint(20, 8));
}

void User::showTab(const QString& title)
{
    for (QTabBar* bar : m_window->findChildren<QTabBar*>()) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == title) return clickOn(*bar, bar->tabRect(tab).center());
        }
    }
    throw std::invalid_argument("no tab is called " + title.toStdString());
}

void User::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
    settle();
}

void User::hold(Qt::Key key, bool down)
{
    QTest::keyEvent(down ? QTest::Press : QTest::Release, m_window->windowHandle(), key);
    settle();
}

void User::type(const QString& text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void User::enter(const QString& field, const QString& text)
{
    clickOn(field);
    key(Qt::Key_A, Qt::ControlModifier);
    key(Qt::Key_Backspace);
    type(text);
    key(Qt::Key_Return);
}

void User::choose(const QString& box, const QString& item)
{
    auto& combo = dynamic_cast<QComboBox&>(widget(box));
    const int place = combo.findText(item);
    if (place < 0) throw std::invalid_argument("the box has no " + item.toStdString());
    QTest::keyClick(&combo, Qt::Key_Space);
    QTest::keyClick(combo.view(), Qt::Key_Home);
    for (int i = 0; i < place; ++i) QTest::keyClick(combo.view(), Qt::Key_Down);
    QTest::keyClick(combo.view(), Qt::Key_Return);
    settle();
}

void User::menu(const QStringList& titles)
{
    QMenuBar& bar = *m_window->menuBar();
    QAction* top = findTitled(bar, titles.front());
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(top).center());
    clickThrough(top->menu(), titles.mid(1));
    settle();
}

void User::step(int frames)
{
    for (int i = 0; i < frames; ++i) QTest::keyClick(m_window->windowHandle(), Qt::Key_Period);
    settle();
}

void User::onDialog(std::function<void(QWidget&)> respond)
{
    m_responses.push_back(std::move(respond));
}

void User::answer(const QString& button, QString* text)
{
    onDialog([button, text](QWidget& dialog) {
        if (text != nullptr) *text = dynamic_cast<QMessageBox&>(dialog).text();
        QTest::mouseClick(findNamed(dialog, button), Qt::LeftButton);
    });
}

void User::pickFile(const QString& path)
{
    onDialog([path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void User::pickFromMenu(const QStringList& titles)
{
    onDialog([this, titles](QWidget& popup) { clickThrough(&dynamic_cast<QMenu&>(popup), titles); });
}

void User::clickThrough(QMenu* open, const QStringList& titles)
{
    for (const QString& title : titles) {
        QAction* action = findTitled(*open, title);
        QMenu* next = action->menu();
        open->setActiveAction(action);
        QTest::keyClick(open, Qt::Key_Return);
        open = next;
    }
}

/// A dialog that nobody expects is closed and fails the test, which would otherwise hang.
void User::respond()
{
    QWidget* open = QApplication::activeModalWidget();
    if (open == nullptr && !m_responses.empty()) open = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (open == nullptr || open->inherits("QProgressDialog") || open->property("answered").toBool()) return;
    // A test may have two windows open, and each answers only its own.
    const QWidget* owner = open;
    while (owner->parentWidget() != nullptr) owner = owner->parentWidget();
    if (owner != m_window.get() && qobject_cast<const ui::MainWindow*>(owner) != nullptr) return;
    open->setProperty("answered", true);
    // A button's menu is the same widget each time that it opens.
    if (auto* menu = qobject_cast<QMenu*>(open))
        QObject::connect(menu, &QMenu::aboutToHide, menu, [menu] { menu->setProperty("answered", false); });
    if (m_responses.empty()) {
        const auto* message = qobject_cast<QMessageBox*>(open);
        QTest::qFail(
            qPrintable("an unexpected dialog: " + (message != nullptr ? message->text() : open->windowTitle())),
            __FILE__, __LINE__);
        open->close();
        return;
    }
    // From a timer of its own, so that this one keeps running while the response opens another dialog.
    QTimer::singleShot(0, open, [open, response = m_responses.front()] { response(*open); });
    m_responses.pop_front();
}

}  // namespace broadscope::test
