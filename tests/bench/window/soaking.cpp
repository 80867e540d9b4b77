#include "core/base/random.h"
#include "core/capture/client/broadscope_capture.h"
#include "tests/bench/bench.h"
#include "ui/capture/capture_controller.h"
#include "ui/shell/main_window.h"
#include "ui/theme/wording.h"
#include "ui/tuning/tune_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QElapsedTimer>
#include <QMenuBar>
#include <QMessageBox>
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

/// A game that now and then misses a pair, fires from a pool, and starts again.
void playGame(const std::stop_token& stop, const std::string& target)
{
    constexpr std::uint64_t pairs = 100;
    constexpr std::uint32_t framesInARun = 90;
    while (!stop.stop_requested()) {
        bsc_capture* capture = bsc_open(target.c_str(), nullptr);
        for (std::uint32_t frame = 0; frame < framesInARun && !stop.stop_requested(); ++frame) {
            for (std::uint64_t pair = 0; pair < pairs; ++pair) {
                const auto y = static_cast<double>(20 * pair);
                bsc_box(capture, 2 * pair, "ship", frame, y, 8, 8);
                bsc_box(capture, 2 * pair + 1, "shot", frame + 4, y, 8, 8);
                if (pair != frame || frame % 30 != 29) bsc_pair(capture, 2 * pair, 2 * pair + 1);
            }
            bsc_pool_fire(capture, "shots", frame, 2 * frame + 1);
            if (frame >= 10) bsc_pool_free(capture, "shots", frame - 10, BSC_EXPIRED);
            bsc_end_frame(capture);
            std::this_thread::sleep_for(std::chrono::milliseconds(8));
        }
        bsc_close(capture);
    }
}

/// Clicks, drags, types and picks from menus at random, with events that go in where the windowing system's would.
class Monkey {
public:
    Monkey(ui::MainWindow& window, std::uint64_t seed) : m_window(window), m_random(seed)
    {
        for (const QAction* menu : window.menuBar()->actions()) collect(*menu->menu());
        QObject::connect(&m_dismisser, &QTimer::timeout, &Monkey::dismissDialogs);
        m_dismisser.start(40);
    }

    void doAnything()
    {
        constexpr std::size_t mostObjects = 5000;
        if (m_window.session().document.level().slotCount() > mostObjects)
            m_window.files().openDemo(ui::demos().front());
        if (!m_window.capturing().listener().isListening()) m_game = {};
        const std::uint32_t roll = m_random.below(200);
        if (roll < 50) return pickFrom(m_commands);
        if (roll < 90) return drag(m_window, roll < 85 ? 0 : 40);
        if (roll < 140) return drag(m_window.canvas(), roll < 110 ? 0 : 150);
        if (roll < 180) return pressKey();
        if (roll < 190) return m_window.session().playback.setPlaying(true);
        if (roll < 197) return look();
        if (roll < 198) return attachGame();
        if (roll < 199) return void(m_window.files().open(BROADSCOPE_SAMPLE_TRACE));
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

private:
    void attachGame()
    {
        m_game = {};
        const ui::Listener& listener = m_window.capturing().listener();
        if (const auto error = m_window.capturing().listen("0")) throw std::runtime_error(error->text());
        if (listener.isListening()) m_game = std::jthread(playGame, "tcp:" + std::to_string(listener.port()));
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
        }
    }

    void pickFrom(const QList<QAction*>& actions)
    {
        QAction* action = actions[m_random.below(static_cast<std::uint64_t>(actions.size()))];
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
}

}  // namespace broadscope::bench
