#include "core/base/random.h"
#include "core/broadphase/strategy_table.h"
#include "core/shapes/narrow_phase.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/shape_painting.h"
#include "ui/files/import/map_preview.h"

#include <QApplication>

namespace broadscope::test {

/// How true shapes are drawn, their overlays, and the probe.
class ShapeViewingTest : public QObject {
    Q_OBJECT

    /// The bounds of a and b overlap, but the circles are 13.1 apart. The ball c is 10 deep in the floor.
    static constexpr auto scene = R"('version': 2, 'interactions': [['t', 't']], 'objects': [
        {'id': 'a', 'type': 't', 'at': [100, 100], 'shape': {'circle': 50}},
        {'id': 'b', 'type': 't', 'at': [180, 180], 'shape': {'circle': 50}},
        {'id': 'c', 'type': 't', 'at': [400, 280], 'shape': {'circle': 30}},
        {'id': 'floor', 'type': 't', 'box': [320, 300, 240, 60]}])";

    static const ui::Theme& theme() { return ui::Theme::of(QApplication::palette()); }

    /// Returns the pixels of the canvas round a point of the world.
    static QImage patchAt(const User& user, Vec2 point, int reach = 2)
    {
        ui::Canvas& canvas = user.window().canvas();
        const QPoint middle = canvas.camera().toScreen(point).toPoint();
        return canvas.grab().toImage().copy(QRect(middle, middle).adjusted(-reach, -reach, reach, reach));
    }

    static bool holds(const QImage& patch, const QColor& colour)
    {
        for (int y = 0; y < patch.height(); ++y) {
            for (int x = 0; x < patch.width(); ++x) {
                const QColor seen = patch.pixelColor(x, y);
                const int difference = std::abs(seen.red() - colour.red()) + std::abs(seen.green() - colour.green()) +
                                       std::abs(seen.blue() - colour.blue());
                if (difference < 110) return true;
            }
        }
        return false;
    }

    static std::vector<TrueShape> everyKindOfShape()
    {
        using Kind = ShapePart::Kind;
        const std::vector<Vec2> notched{{-40, -30}, {0, -5}, {40, -30}, {30, 35}, {-35, 30}};
        const ShapePart circle{.kind = Kind::Circle, .centre = {20, 5}, .radius = 25};
        const ShapePart rect{.kind = Kind::Rect, .size = {70, 30}, .radius = 6};
        return {TrueShape(circle),
                TrueShape(rect),
                TrueShape(std::vector{circle, rect}),
                TrueShape(ShapePart{.kind = Kind::Capsule, .points = {{-20, 0}, {25, 10}}, .radius = 14}),
                TrueShape(ShapePart{.kind = Kind::Polygon, .points = notched}),
                TrueShape(ShapePart{.kind = Kind::Polygon, .points = {notched.rbegin(), notched.rend()}, .radius = 7}),
                TrueShape(ShapePart{.kind = Kind::Chain, .points = notched, .radius = 6}),
                TrueShape(ShapePart{.kind = Kind::Chain, .points = notched, .radius = 6, .loop = true})};
    }

private Q_SLOTS:
    void bothPaintersCoverWhatTheEngineSaysIsInside()
    {
        Run run(levelOf("'objects': []"));
        const Frame& frame = run.step();
        ui::Camera camera;
        camera.resize({120, 120});
        Random random(1);
        for (const TrueShape& shape : everyKindOfShape()) {
            // Some of each shape is out of view, so clipping is tested too.
            const shapes::Pose pose{{random.between(-40, 40), random.between(-40, 40)}, random.between(0, 360)};
            const shapes::PlacedShape placed(shape.collider(), pose, pose);
            for (const bool smooth : {false, true}) {
                QImage image(120, 120, QImage::Format_RGB32);
                image.fill(Qt::black);
                QPainter painter(&image);
                const ui::Painting painting{painter, frame, camera, theme(), {}};
                if (smooth) ui::drawTrueShape(painting, shape, pose, {.brush = Qt::white});
                if (!smooth) ui::Blocks(painting).draw(shape.collider(), pose.transform(), qRgb(255, 255, 255));
                for (int index = 0; index < 120 * 120; index += 7) {
                    const QPoint pixel(index % 120, index / 120);
                    const Box point = Box::at(camera.toWorld(QPointF(pixel) + QPointF(0.5, 0.5)), {});
                    const float depth = shapes::nearestApproach(placed, shapes::PlacedShape(point)).depth;
                    if (std::abs(depth) > 1) QCOMPARE(image.pixelColor(pixel) == Qt::white, depth > 0);
                }
            }
        }
    }

    void theCanvasAndTheSelectionFollowTheShape()
    {
        User user(scene);
        user.key(Qt::Key_F5);
        const QImage empty = patchAt(user, {300, 60});
        QCOMPARE(patchAt(user, {57, 57}), empty);
        QVERIFY(patchAt(user, {80, 80}) != empty);
        const Vec2 rim = Vec2{100, 100} + withLength({-1, -1}, 50 + user.pixels(2.5));
        QVERIFY(!holds(patchAt(user, rim), theme().text));
        user.click({100, 100});
        QVERIFY(holds(patchAt(user, rim), theme().text));
    }

    void theImportPreviewDrawsTrueShapes()
    {
        ui::MapPreview preview;
        preview.resize(400, 300);
        preview.setLevel(levelOf(R"('version': 2, 'world': {'bounds': [0, 0, 400, 300]}, 'objects': [
            {'id': 'a', 'type': 't', 'body': 'static', 'shape': {'polygon': [[0, 300], [400, 0], [400, 300]]}}])"));
        const QImage image = preview.grab().toImage();
        QCOMPARE(image.pixelColor(150, 100), theme().world);
        QVERIFY(image.pixelColor(250, 200) != theme().world);
    }

    void overlaysShowBoundsRejectedCandidatesAndNormals()
    {
        User user(scene);
        user.step(20);
        QVERIFY(holds(patchAt(user, {400, 305}), theme().contact));

        const QImage corner = patchAt(user, {50, 50});
        user.key(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(patchAt(user, {50, 50}) != corner);

        QVERIFY(!holds(patchAt(user, {140, 140}), theme().pcl));
        user.key(Qt::Key_J, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(holds(patchAt(user, {140, 140}), theme().pcl));

        const Vec2 alongNormal{400, 305 + user.pixels(14)};
        QVERIFY(!holds(patchAt(user, alongNormal), theme().contact));
        user.key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(holds(patchAt(user, alongNormal), theme().contact));
    }

    void theFunnelEndsWithCandidatesAndPairsOnlyIfThereAreShapes()
    {
        User user(scene);
        user.step(1);
        QTRY_VERIFY(user.textIn("Work this frame").find("Candidates\n2\nPairs\n1") != std::string::npos);
        user.load(levelOf("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 8, 8]}]"));
        QVERIFY(user.textIn("Work this frame").find("Candidates") == std::string::npos);
        QVERIFY(user.textIn("Work this frame").find("Overlapping") != std::string::npos);
    }

    void whyDrawsTheNearestPointsWhileItIsOpen()
    {
        User user(scene);
        user.click({100, 100});
        user.click({180, 180}, Qt::ShiftModifier);
        user.showTab("Why?");
        QVERIFY(holds(patchAt(user, {140, 140}, 1), theme().accent));
        user.key(Qt::Key_F5);
        QVERIFY(!holds(patchAt(user, {140, 140}, 1), theme().accent));
    }

    void aRayListsItsHitsNearestFirstWithEveryStrategy()
    {
        User user;
        for (const StrategyInfo& strategy : strategyTable) {
            Level level = levelOf(scene);
            level.setup.broadPhase.strategy = strategy.strategy;
            user.load(level);
            user.key(Qt::Key_0);
            user.drag({260, 260}, {20, 20});
            QVERIFY2(user.status().starts_with("The probe hit b, a. It looked at "), user.status().c_str());
            if (strategy.strategy == Strategy::Grid) QVERIFY(user.status().ends_with(" nodes."));
        }
        QCOMPARE(user.undoSteps(), 0);
    }

    void aProbeMayBeABoxACircleOrAPointAndItsEndsCanBeDragged()
    {
        User user(scene);
        user.key(Qt::Key_0);
        user.choose("Probe to drag", "Box");
        user.drag({20, 20}, {60, 60});
        QVERIFY(user.status().starts_with("The probe hit nothing."));
        user.drag({60, 60}, {160, 160});
        QVERIFY(user.status().starts_with("The probe hit a, b."));
        user.choose("Probe to drag", "Circle");
        user.drag({480, 260}, {480, 215});
        QVERIFY(user.status().starts_with("The probe hit floor."));
        user.click({400, 305});
        QVERIFY(user.status().starts_with("The probe hit c, floor."));
    }

    void aProbeIsAskedAgainOnEachFrameUntilEscape()
    {
        User user("'version': 2, 'objects': [{'id': 'a', 'type': 't', 'at': [100, 200], 'velocity': [6000, 0], "
                  "'shape': {'circle': 20}}]");
        user.key(Qt::Key_F5);
        user.key(Qt::Key_0);
        user.drag({200, 60}, {200, 400});
        const Vec2 onNormal{200, 180};
        QVERIFY(!holds(patchAt(user, onNormal), theme().contact));
        user.step(1);
        QVERIFY(holds(patchAt(user, onNormal), theme().contact));
        user.key(Qt::Key_Escape);
        QVERIFY(!holds(patchAt(user, onNormal), theme().contact));
    }

    void aTraceCanBeProbed()
    {
        User user;
        user.pickFile(
            user.write("game.jsonl", traceText("", {"'objects': [{'id': 'w', 'type': 't', 'box': [0, 0, 40, 40]}]"})));
        user.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_VERIFY(user.session().playback.frame() != nullptr && !user.frame().objects.empty());
        user.key(Qt::Key_0);
        user.click({20, 20});
        QVERIFY2(user.status().starts_with("The probe hit w."), user.status().c_str());
    }
};

BROADSCOPE_SUITE(ShapeViewingTest)

}  // namespace broadscope::test

#include "shape_viewing_test.moc"
