#include "core/frame/frame.h"
#include "core/level/edits/reshape.h"
#include "core/level/generated_scene.h"
#include "tests/bench/bench.h"
#include "ui/shell/main_window.h"

#include <QApplication>

#include <iostream>

namespace broadscope::bench {
namespace {

/// Counts the frames that the canvas really shows.
class PaintCounter : public QObject {
public:
    explicit PaintCounter(ui::MainWindow& window) : m_session(window.session())
    {
        window.canvas().installEventFilter(this);
    }

    [[nodiscard]] int count() const { return m_count; }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const bool painting = event->type() == QEvent::Paint && m_session.playback.frame() != nullptr;
        if (painting &&
            std::exchange(m_shown, m_session.playback.frame()->number) != m_session.playback.frame()->number)
            ++m_count;
        return false;
    }

private:
    const ui::Session& m_session;
    FrameNumber m_shown = -1;
    int m_count = 0;
};

void letRun(std::chrono::seconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Returns the swarm with its boxes replaced by turning circles, rects, capsules and polygons.
Level swarmOfShapes(std::size_t objects)
{
    using Kind = ShapePart::Kind;
    constexpr std::array kinds{Kind::Circle, Kind::Rect, Kind::Capsule, Kind::Polygon};
    Level level = generateScene(SceneKind::Swarm, objects).asLevel();
    for (std::size_t index = 0; index < level.objects.size(); ++index) {
        LevelObject& object = level.objects[index];
        // The shapes are larger than the boxes, because one under three pixels on the screen is drawn as its bounds.
        const Vec2 half = object.box.size() * 0.75F + Vec2{1, 1};
        const ShapePart pentagon{.kind = Kind::Polygon,
                                 .points = {{0, -half.y}, {half.x, 0}, half, {-half.x, half.y}, {-half.x, 0}}};
        object.setShape(TrueShape(converted(pentagon, kinds.at(index % kinds.size()))), {object.box.centre()});
        object.spin = static_cast<float>(index % 19) * 20 - 170;
    }
    return level;
}

/// The whole window at 1600 x 900, with the swarm all in view, and the usual overlays, history and audit on.
void benchmarkPlaying(Level level, Strategy strategy)
{
    ui::MainWindow window;
    window.showNormal();
    window.resize(1600, 900);
    ui::Playback& playback = window.session().playback;
    level.setup.broadPhase.strategy = strategy;
    window.session().loader.open(std::move(level), {"Swarm"});
    playback.synchronise();

    constexpr int seconds = 5;
    const PaintCounter painted(window);
    const auto playAt = [&](double speed, const char* name) {
        playback.setSpeed(speed);
        playback.setPlaying(true);
        letRun(std::chrono::seconds(3));
        const FrameNumber firstFrame = playback.frame()->number;
        const int firstPaint = painted.count();
        letRun(std::chrono::seconds(seconds));
        std::cout << name << ": " << static_cast<double>(playback.frame()->number - firstFrame) / seconds
                  << " frames stepped and " << static_cast<double>(painted.count() - firstPaint) / seconds
                  << " painted a second\n";
    };
    playAt(1, "in real time");
    std::cout << "the audit is "
              << playback.view().held.last - playback.view().auditReached.value_or(playback.view().held.last)
              << " frames behind\n";
    playAt(8, "flat out");
    playback.setPlaying(false);
    const FrameNumber lag =
        playback.view().held.last - playback.view().auditReached.value_or(playback.view().held.last);
    std::cout << "the audit made up its last " << lag << " frames in "
              << millisecondsFor([&] { playback.synchronise(); }) << " ms; the history holds "
              << playback.view().held.last - playback.view().held.first + 1 << " frames in "
              << (playback.view().historyBytes >> 20U) << " MB; peak memory " << peakMegabytes() << " MB\n";
    constexpr int paints = 50;
    std::cout << "one paint of the canvas: " << millisecondsFor([&] {
                                                    for (int i = 0; i < paints; ++i) window.canvas().repaint();
                                                }) / paints
              << " ms\n";
}

}  // namespace

void benchmarkPlayingOnGrid(std::size_t objects)
{
    benchmarkPlaying(generateScene(SceneKind::Swarm, objects).asLevel(), Strategy::Grid);
}

void benchmarkPlayingOnPacked(std::size_t objects)
{
    benchmarkPlaying(generateScene(SceneKind::Swarm, objects).asLevel(), Strategy::Packed);
}

void benchmarkShapesOnGrid(std::size_t objects)
{
    benchmarkPlaying(swarmOfShapes(objects), Strategy::Grid);
}

void benchmarkShapesOnPacked(std::size_t objects)
{
    benchmarkPlaying(swarmOfShapes(objects), Strategy::Packed);
}

}  // namespace broadscope::bench
