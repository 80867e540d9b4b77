#include "core/base/random.h"
#include "core/capture/client/broadscope_capture.h"
#include "tests/bench/bench.h"
#include "ui/capture/capture_controller.h"
#include "ui/shell/main_window.h"
#include "ui/theme/wording.h"
#include "ui/tuning/tune_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDirIterator>
#include <QDockWidget>
#include <QElapsedTimer>
#include <QMenuBar>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QWindow>

#include <fstream>
#include <iostream>
#include <thread>
#include <unistd.h>

namespace broadscope::bench {
namespace {

double residentMegabytes()
{
    std::size_t total = 0;
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> total >> pages;
    return static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1U << 20U);
}

/// Sends one ship and the shot that it overlaps, as boxes or with all that an engine's adapter sends.
void sendPair(bsc_capture* capture, std::uint64_t pair, std::uint32_t frame, bool asEngine)
{
    const std::uint64_t ship = 2 * pair;
    const std::uint64_t shot = ship + 1;
    const auto x = static_cast<double>(frame);
    const auto y = static_cast<double>(20 * pair);
    if (pair != frame || frame % 30 != 29) bsc_pair(capture, ship, shot);
    if (!asEngine) {
        bsc_box(capture, ship, "ship", x, y, 8, 8);
        return bsc_box(capture, shot, "shot", x + 4, y, 8, 8);
    }
    const bsc_piece circle{.kind = BSC_CIRCLE, .radius = 4};
    const bsc_point velocity{60, 0};
    for (const std::uint64_t id : {ship, shot}) {
        const bsc_object object{.id = id,
                                .type = id == ship ? "ship" : "shot",
                                .shape = {&circle, 1, {id == ship ? x : x + 4, y}, x / 10},
                                .velocity = &velocity,
                                .body = BSC_DYNAMIC};
        bsc_add_object(capture, &object);
    }
    const bsc_contact contact{.id = ship, .other_id = shot, .normal = {1, 0}, .depth = 4};
    if (pair < frame) bsc_add_contact(capture, &contact);
    if (frame == 0) bsc_event(capture, BSC_BEGIN, ship, shot);
    const std::array<bsc_point, 2> ends{{{-50, y}, {200, y}}};
    const bsc_query ray{.ray = ends.data(), .hits = &ship, .hit_count = 1, .nearest = 1};
    if (pair == frame) bsc_add_query(capture, &ray);
}

/// A game that now and then misses a pair, fires from a pool, and starts again.
void playGame(const std::stop_token& stop, const std::string& target, bool asEngine)
{
    constexpr std::uint64_t pairs = 100;
    constexpr std::uint32_t framesInARun = 90;
    const bsc_engine engine{.name = "Box2D 2.4.1", .margin = 0.1, .begin_events = 1, .expect = "ship:shot"};
    while (!stop.stop_requested()) {
        bsc_capture* capture =
            asEngine ? bsc_open_engine(target.c_str(), nullptr, &engine) : bsc_open(target.c_str(), nullptr);
        for (std::uint32_t frame = 0; frame < framesInARun && !stop.stop_requested(); ++frame) {
            for (std::uint64_t pair = 0; pair < pairs; ++pair) sendPair(capture, pair, frame, asEngine);
            bsc_pool_fire(capture, "shots", frame, 2 * frame + 1);
            if (frame >= 10) bsc_pool_free(capture, "shots", frame - 10, BSC_EXPIRED);
            bsc_timing(capture, "collide", frame / 100.0);
            bsc_end_frame(capture);
            std::this_thread::sleep_for(std::chrono::milliseconds(8));
        }
        bsc_close(capture);
    }
}

/// Returns the levels, maps and traces among the samples and in the folder BROADSCOPE_FILES. They are copies in
/// `copies`, because the soak also saves.
QStringList filesToOpen(const QTemporaryDir& copies)
{
    for (const QString& folder : {QString(BROADSCOPE_SAMPLES), qEnvironmentVariable("BROADSCOPE_FILES")}) {
        if (!folder.isEmpty())
            std::filesystem::copy(ui::stdPath(folder), ui::stdPath(copies.path()),
                                  std::filesystem::copy_options::recursive);
    }
    QStringList files;
    for (QDirIterator found(copies.path(), {"*.json", "*.jsonl", "*.bstrace", "*.tmx", "*.tmj", "*.ldtk", "*.tscn"},
                            QDir::Files, QDirIterator::Subdirectories);
         found.hasNext();)
        files << found.next();
    files.sort();
    return files;
}

/// Clicks, drags, types and picks from menus at random, with events that go in where the windowing system's would.
class Monkey {
public:
    Monkey(ui::MainWindow& window, std::uint64_t seed) : m_window(window), m_random(seed)
    {
        for (const QAction* menu : window.menuBar()->actions()) collect(*menu->menu());
        for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
            m_untouched.insert(dock->objectName(), [dock] { return !dock->visibleRegion().isEmpty(); });
        QObject::connect(&m_dismisser, &QTimer::timeout, &Monkey::dismissDialogs);
        m_dismisser.start(40);
    }

    void doAnything()
    {
        constexpr std::size_t mostObjects = 5000;
        if (m_window.session().document.level().slotCount() > mostObjects)
            m_window.files().openDemo(ui::demos().front());
        if (!m_window.capturing().listener().isListening()) m_game = {};
        noteWhatIsInUse();
        const std::uint32_t roll = m_random.below(200);
        if (roll < 50) return pickFrom(m_commands);
        if (roll < 90) return drag(m_window, roll < 85 ? 0 : 40);
        if (roll < 140) return drag(m_window.canvas(), roll < 110 ? 0 : 150);
        if (roll < 180) return pressKey();
        if (roll < 190) return m_window.session().playback.setPlaying(true);
        if (roll < 195) return look();
        if (roll < 196) return attachGame();
        if (roll < 199) return void(m_window.files().open(anyOf(m_files)));
        const ui::CourseEntry& entry = ui::builtInCourse()[m_random.below(ui::builtInCourse().size())];
        m_window.lessonRunner().begin(entry, m_random.below(entry.lesson->steps.size()));
    }

    /// Nothing that would cut the history short.
    void look()
    {
        if (!m_window.capturing().listener().isListening()) m_game = {};
        QTest::mouseMove(m_window.windowHandle(), pointIn(m_window.canvas()));
        if (m_random.chance(0.1F)) pickFrom(m_viewCommands);
    }

    /// Returns the panels and tools that the soak has not got to.
    [[nodiscard]] QStringList untouched() const { return {m_untouched.keyBegin(), m_untouched.keyEnd()}; }

private:
    void noteWhatIsInUse()
    {
        m_untouched.removeIf([](const auto& entry) { return entry.value()(); });
    }

    template <typename T>
    const T& anyOf(const QList<T>& items)
    {
        return items[m_random.below(static_cast<std::uint64_t>(items.size()))];
    }

    void attachGame()
    {
        m_game = {};
        const ui::Listener& listener = m_window.capturing().listener();
        if (const auto error = m_window.capturing().listen("0")) throw std::runtime_error(error->text());
        if (listener.isListening())
            m_game = std::jthread(playGame, "tcp:" + std::to_string(listener.port()), m_random.chance(0.5F));
    }

    void collect(const QMenu& menu, bool isView = false)
    {
        // These would end the soak, take the usual port, or move the ceiling that is being measured.
        static const QRegularExpression unwanted("Quit|Listen|MB$");
        isView = isView || menu.title() == "&View";
        for (QAction* action : menu.actions()) {
            if (action->menu() != nullptr) collect(*action->menu(), isView);
            if (action->objectName().isEmpty() || action->objectName().contains(unwanted)) continue;
            m_commands << action;
            if (isView) m_viewCommands << action;
            if (menu.title() == "&Tools" && action->actionGroup() != nullptr)
                m_untouched.insert(action->objectName(), [action] { return action->isChecked(); });
        }
    }

    void pickFrom(const QList<QAction*>& actions)
    {
        QAction* action = anyOf(actions);
        if (action->isVisible()) action->trigger();
    }

    QPoint pointIn(const QWidget& widget)
    {
        const auto within = [this](int size) { return static_cast<int>(m_random.below(static_cast<unsigned>(size))); };
        const QPoint point = widget.mapTo(&m_window, QPoint{within(widget.width()), within(widget.height())});
        return {point.x(), std::max(point.y(), m_window.menuBar()->height())};
    }

    void drag(const QWidget& widget, float reach)
    {
        const Qt::MouseButton button = m_random.chance(0.9F) ? Qt::LeftButton : Qt::RightButton;
        const Qt::KeyboardModifiers modifiers = m_random.chance(0.15F) ? Qt::ShiftModifier : Qt::NoModifier;
        QPoint point = pointIn(widget);
        QTest::mousePress(m_window.windowHandle(), button, modifiers, point);
        for (int leg = 0; leg < 3; ++leg) {
            point += QPointF{m_random.between(-reach, reach), m_random.between(-reach, reach)}.toPoint();
            QTest::mouseMove(m_window.windowHandle(), point);
            if (m_random.chance(0.05F)) pressKey();
        }
        QTest::mouseRelease(m_window.windowHandle(), button, modifiers, point);
    }

    void pressKey()
    {
        constexpr std::array keys{Qt::Key_Left, Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,   Qt::Key_Space,
                                  Qt::Key_Tab,  Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Comma,
                                  Qt::Key_1,    Qt::Key_2,      Qt::Key_Period, Qt::Key_F11,    Qt::Key_Home};
        m_window.windowHandle()->requestActivate();
        QTest::keyClick(m_window.windowHandle(), keys.at(m_random.below(keys.size())));
    }

    static void dismissDialogs()
    {
        if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
        QWidget* dialog = QApplication::activeModalWidget();
        const auto* message = qobject_cast<QMessageBox*>(dialog);
        if (QAbstractButton* discard = message != nullptr ? message->button(QMessageBox::Discard) : nullptr)
            return discard->click();
        if (dialog != nullptr) dialog->close();
    }

    ui::MainWindow& m_window;
    Random m_random;
    QList<QAction*> m_commands;
    QList<QAction*> m_viewCommands;
    QMap<QString, std::function<bool()>> m_untouched;  ///< Each says whether it is in use now.
    QTemporaryDir m_copies;
    QStringList m_files = filesToOpen(m_copies);
    QTimer m_dismisser;
    std::jthread m_game;
};

}  // namespace

void soak(std::size_t seconds)
{
    ui::MainWindow window;
    window.show();
    window.resize(1366, 768);
    ui::Playback& playback = window.session().playback;
    playback.changeOptions([](ui::RunOptions& options) { options.historyBudget = std::size_t{128} << 20U; });
    Monkey monkey(window, qEnvironmentVariable("BROADSCOPE_SEED", "1").toULongLong());

    constexpr qint64 reports = 15;
    constexpr qint64 wildReports = 10;
    QElapsedTimer clock;
    clock.start();
    std::size_t actions = 0;
    for (qint64 report = 1; report <= reports; ++report) {
        // Only a run that is left alone fills its history.
        if (report == wildReports + 1) {
            window.findChild<ui::TuneWindow*>()->close();
            playback.changeOptions([](ui::RunOptions& options) { options = {.historyBudget = options.historyBudget}; });
            playback.setSpeed(1);
            window.files().openDemo(ui::demos().at(2));
        }
        for (; clock.elapsed() < static_cast<qint64>(seconds) * 1000 * report / reports; ++actions) {
            report <= wildReports ? monkey.doAnything() : monkey.look();
            QTest::qWait(10);
        }
        std::cout << clock.elapsed() / 1000 << " s: " << actions << " actions, " << qRound(residentMegabytes())
                  << " MB in memory, " << (playback.view().historyBytes >> 20U) << " of 128 MB of history" << std::endl;
    }
    const QStringList untouched = monkey.untouched();
    std::cout
        << (untouched.empty() ? "Every panel and tool was used." : "Never used: " + untouched.join(", ")).toStdString()
        << '\n';
}

}  // namespace broadscope::bench
