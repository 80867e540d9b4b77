#include "core/formats/load_level.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QDir>
#include <QStandardPaths>

namespace broadscope::test {

/// Drawing true shapes, and changing them on the canvas and in the inspector.
class ShapeEditingTest : public QObject {
    Q_OBJECT

    using Kind = ShapePart::Kind;
    using Points = std::vector<Vec2>;

    static constexpr auto scene = R"('version': 2, 'objects': [
        {'id': 'ball', 'type': 't', 'at': [96, 96], 'shape': {'circle': 48}},
        {'id': 'ramp', 'type': 't', 'at': [240, 240], 'shape': {'polygon': [[0, 0], [160, -160], [160, 0]]}},
        {'id': 'plank', 'type': 't', 'at': [160, 360], 'shape': {'rect': [160, 32]}},
        {'id': 'box', 'type': 't', 'box': [480, 96, 96, 96]}])";

    static const ShapePart& partOf(const LevelObject& object) { return object.trueShape.parts().front(); }

    static Points cornersInWorld(const LevelObject& object)
    {
        Points corners;
        for (const Vec2 point : partOf(object).points)
            corners.push_back(object.pose.transform().toWorld(shapes::Point::of(point)).rounded());
        return corners;
    }

    static void startDrawing(User& user, const QString& kind)
    {
        user.key(Qt::Key_8);
        user.choose("Shape to draw", kind);
    }

    static void clickEach(User& user, const Points& points)
    {
        for (const Vec2 point : points) user.click(point);
    }

    static Vec2 turnHandleOf(const User& user, const Box& bounds)
    {
        return {bounds.right() + user.pixels(19), bounds.y - user.pixels(19)};
    }

private Q_SLOTS:
    void pickingAndTheRubberBandGoByTheTrueShape()
    {
        User user(scene);
        user.click({54, 54});
        QCOMPARE(user.selected(), "");
        user.click({70, 70});
        QCOMPARE(user.selected(), "ball");
        user.click({270, 110});
        QCOMPARE(user.selected(), "");
        user.drag({200, 40}, {300, 150});
        QCOMPARE(user.selected(), "");
        user.drag({200, 40}, {340, 180});
        QCOMPARE(user.selected(), "ramp");
    }

    void aChainIsPickedOnItsLineAndNotInside()
    {
        User user(R"('version': 2, 'objects': [
            {'id': 'ring', 'type': 't', 'shape': {'chain': [[80, 80], [320, 80], [200, 320]], 'loop': true}}])");
        user.click({200, 160});
        QCOMPARE(user.selected(), "");
        user.click({140, 200});
        QCOMPARE(user.selected(), "ring");
    }

    void aDragDrawsACircleARectOrACapsule()
    {
        User user(scene);
        startDrawing(user, "Circle");
        user.drag({401, 321}, {431, 322});
        QCOMPARE(partOf(user.level().objects.back()), (ShapePart{.kind = Kind::Circle, .radius = 32}));
        QCOMPARE(user.level().objects.back().pose.at, (Vec2{400, 320}));

        user.choose("Shape to draw", "Rect");
        user.drag({561, 401}, {481, 369});
        QCOMPARE(partOf(user.level().objects.back()), (ShapePart{.kind = Kind::Rect, .size = {80, 32}}));
        QCOMPARE(user.level().objects.back().box, (Box{480, 368, 80, 32}));

        QVERIFY(!user.shows("Capsule radius"));
        user.choose("Shape to draw", "Capsule");
        user.enter("Capsule radius", "12");
        user.drag({480, 240}, {560, 304});
        QCOMPARE(cornersInWorld(user.level().objects.back()), (Points{{480, 240}, {560, 304}}));
        QCOMPARE(partOf(user.level().objects.back()).radius, 12.0F);
        QCOMPARE(user.undoSteps(), 3);
        QCOMPARE(user.selected(), user.level().objects.back().id);
    }

    void clicksDrawAPolygonOrAChain()
    {
        User user(scene);
        const Points corners{{400, 320}, {480, 280}, {560, 320}, {480, 400}};
        startDrawing(user, "Polygon");
        clickEach(user, corners);
        user.click({320, 400});
        user.key(Qt::Key_Backspace);
        QCOMPARE(user.undoSteps(), 0);
        user.key(Qt::Key_Return);
        QCOMPARE(partOf(user.level().objects.back()).kind, Kind::Polygon);
        QCOMPARE(cornersInWorld(user.level().objects.back()), corners);

        user.choose("Shape to draw", "Chain");
        user.click({40, 200});
        user.doubleClick({120, 240});
        QCOMPARE(cornersInWorld(user.level().objects.back()), (Points{{40, 200}, {120, 240}}));
        QVERIFY(!partOf(user.level().objects.back()).loop);
        clickEach(user, corners);
        user.click(corners.front());
        QCOMPARE(cornersInWorld(user.level().objects.back()), corners);
        QVERIFY(partOf(user.level().objects.back()).loop);

        clickEach(user, corners);
        user.key(Qt::Key_Escape);
        user.key(Qt::Key_Return);
        QCOMPARE(user.undoSteps(), 3);
    }

    void aPolygonThatCrossesItselfIsRefusedAndCanBeMended()
    {
        User user(scene);
        startDrawing(user, "Polygon");
        clickEach(user, {{400, 320}, {560, 320}, {400, 400}, {560, 400}});
        user.key(Qt::Key_Return);
        QCOMPARE(user.status(), "A polygon cannot cross itself. Backspace takes the last corner back.");
        QCOMPARE(user.undoSteps(), 0);
        user.key(Qt::Key_Backspace);
        user.key(Qt::Key_Return);
        QCOMPARE(cornersInWorld(user.level().objects.back()), (Points{{400, 320}, {560, 320}, {400, 400}}));
    }

    void cornersAreMovedAddedAndRemoved()
    {
        User user(scene);
        const std::string original = user.saved();
        user.key(Qt::Key_9);
        user.click({380, 220});
        user.drag({400, 80}, {433, 65});
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{240, 240}, {432, 64}, {400, 240}}));
        user.drag({320, 240}, {320, 289});
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{240, 240}, {432, 64}, {400, 240}, {320, 288}}));
        user.click({400, 240}, {}, Qt::RightButton);
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{240, 240}, {432, 64}, {320, 288}}));
        user.click({320, 288});
        user.key(Qt::Key_Delete);
        QCOMPARE(user.status(), "This corner cannot be removed. A polygon needs at least three corners.");
        QCOMPARE(user.undoSteps(), 3);
        for (int step = 0; step < 3; ++step) user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.saved(), original);
    }

    void aBoxWithoutOneCornerIsASlope()
    {
        User user(scene);
        user.key(Qt::Key_9);
        user.click({520, 160});
        user.click({480, 96});
        QCOMPARE(user.undoSteps(), 0);
        user.key(Qt::Key_Delete);
        QCOMPARE(cornersInWorld(user.object("box")), (Points{{576, 96}, {576, 192}, {480, 192}}));
    }

    void aCornerCannotBeDroppedWhereThePolygonWouldCrossItself()
    {
        User user(scene);
        const std::string original = user.saved();
        user.key(Qt::Key_9);
        user.click({520, 160});
        user.drag({480, 96}, {616, 144});
        QCOMPARE(user.status(), "A polygon cannot cross itself. The shape is as it was.");
        QCOMPARE(user.saved(), original);
        QCOMPARE(user.seen("box").box, (Box{480, 96, 96, 96}));
        QCOMPARE(user.undoSteps(), 0);
    }

    void gripsSetARadiusARectsSizeAndTheOrigin()
    {
        User user(scene);
        user.key(Qt::Key_9);
        user.click({80, 80});
        user.drag({144, 96}, {161, 96});
        QCOMPARE(partOf(user.object("ball")).radius, 64.0F);
        user.click({120, 360});
        user.drag({240, 376}, {272, 392}, Qt::ShiftModifier);
        QCOMPARE(partOf(user.object("plank")).kind, Kind::Rect);
        user.drag({160, 360}, {96, 368});
        QCOMPARE(user.object("plank").pose.at, (Vec2{96, 368}));
        QCOMPARE(user.object("plank").box, (Box{80, 344, 192, 48}));
    }

    void theTurnHandleSnapsUnlessCtrlIsHeld()
    {
        User user(scene);
        user.click({160, 360});
        const Vec2 pivot{160, 360};
        const Vec2 handle = turnHandleOf(user, user.object("plank").box);
        user.drag(handle, pivot + turned(handle - pivot, 34));
        QCOMPARE(user.object("plank").pose, (shapes::Pose{pivot, 30}));
        QCOMPARE(user.undoSteps(), 1);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        user.drag(handle, pivot + turned(handle - pivot, 34), Qt::ControlModifier);
        QVERIFY(std::abs(user.object("plank").pose.angle - 34) <= 1);
    }

    void aBoxThatIsTurnedBecomesARectAndSeveralTurnTogether()
    {
        User user(
            R"('objects': [{'id': 'a', 'type': 't', 'box': [80, 184, 32, 32]}, {'id': 'b', 'type': 't', 'box': [288, 184, 32, 32]}])");
        user.key(Qt::Key_A, Qt::ControlModifier);
        const Vec2 handle = turnHandleOf(user, {80, 184, 240, 32});
        user.drag(handle, Vec2{200, 200} + turned(handle - Vec2{200, 200}, 90));
        QCOMPARE(user.object("a").pose, (shapes::Pose{{200, 96}, 90}));
        QCOMPARE(user.object("b").pose, (shapes::Pose{{200, 304}, 90}));
        user.click({200, 96});
        user.key(Qt::Key_Left, Qt::ControlModifier);
        QCOMPARE(user.object("a").pose, (shapes::Pose{{200, 96}, 75}));
        QCOMPARE(partOf(user.object("a")), (ShapePart{.kind = Kind::Rect, .size = {32, 32}}));
    }

    void movingResizingAndAligningCarryTheShape()
    {
        User user(scene);
        user.drag({380, 220}, {396, 252});
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{256, 272}, {416, 112}, {416, 272}}));
        const float outside = user.pixels(5);
        user.drag({416 + outside, 192}, {336 + outside, 192});
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{256, 272}, {336, 112}, {336, 272}}));
        user.click({96, 96}, Qt::ShiftModifier);
        user.menu({"Edit", "Arrange", "Align top"});
        QCOMPARE(cornersInWorld(user.object("ramp")), (Points{{256, 208}, {336, 48}, {336, 208}}));
        user.click({96, 96});
        user.drag({144 + outside, 96}, {176 + outside, 96});
        QCOMPARE(user.object("ball").box, (Box{48, 32, 128, 128}));
        QCOMPARE(user.seen("ball").box, user.object("ball").box);
    }

    void duplicatesAndPastedCopiesKeepShapeAngleAndSpin()
    {
        User user(R"('version': 2, 'types': [{'name': 't', 'role': 'hazard'}], 'objects': [
            {'id': 'a', 'type': 't', 'at': [160, 160], 'angle': 30, 'spin': 45, 'oneWay': true, 'shape': {'rect': [80, 40], 'radius': 4}}])");
        const LevelObject original = user.object("a");
        const auto isACopy = [&](const LevelObject& copy) {
            return copy.trueShape == original.trueShape && copy.pose.angle == 30 && copy.spin == 45 && copy.oneWay &&
                   copy.box == copy.trueShape.boundsAt(copy.pose);
        };
        user.click({160, 160});
        user.key(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(isACopy(user.level().objects.at(1)));
        QCOMPARE(user.level().objects.at(1).pose.at, (Vec2{176, 176}));
        user.key(Qt::Key_C, Qt::ControlModifier);
        user.load(levelOf("'objects': []"));
        user.hover({400, 300});
        user.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(isACopy(user.level().objects.at(0)));
        QVERIFY(length(user.level().objects.at(0).pose.at - Vec2{400, 300}) < 8);
        QCOMPARE(user.level().setup.types.back().role, TypeRole::Hazard);
    }

    void placeCopiesAShapeWithAClickAndDrawsABoxWithADrag()
    {
        User user("'version': 2, 'objects': [{'id': 'a', 'type': 't', 'at': [96, 96], 'shape': {'circle': 16}}]");
        user.key(Qt::Key_2);
        user.click({200, 200});
        QCOMPARE(user.level().objects.back().trueShape, user.object("a").trueShape);
        QCOMPARE(user.level().objects.back().pose.at, (Vec2{200, 200}));
        user.drag({320, 200}, {480, 232});
        QVERIFY(!user.level().objects.back().trueShape);
        QCOMPARE(user.level().objects.back().box, (Box{320, 200, 160, 32}));
    }

    void objectsJoinIntoOneAndSplitAgain()
    {
        User user(scene);
        user.click({96, 96});
        user.click({160, 360}, Qt::ShiftModifier);
        user.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(user.object("ball").box, (Box{48, 48, 192, 328}));
        QVERIFY(user.level().find("plank") == nullptr);
        user.key(Qt::Key_F5);
        user.enter("Piece", "2");
        user.enter("Shape width", "80");
        user.menu({"Edit", "Shape", "Split into its pieces"});
        QCOMPARE(user.object("ball").box, (Box{48, 48, 96, 96}));
        QCOMPARE(user.level().objects.back().box, (Box{120, 344, 80, 32}));
    }

    void theInspectorEditsAShape()
    {
        User user(scene);
        user.key(Qt::Key_F5);
        user.click({520, 160});
        QVERIFY(!user.shows("Radius") && !user.shows("Spin"));
        user.choose("Shape kind", "Circle");
        QCOMPARE(partOf(user.object("box")), (ShapePart{.kind = Kind::Circle, .radius = 48}));
        user.choose("Shape kind", "Rect");
        for (const auto& [field, value] : {std::pair("X", "400"),
                                           {"Y", "320"},
                                           {"Shape width", "60"},
                                           {"Shape height", "20"},
                                           {"Radius", "5"},
                                           {"Angle", "90"},
                                           {"Spin", "-30"}})
            user.enter(field, value);
        user.clickOn("One-way");
        user.choose("Type's role", "Ladder");
        const LevelObject& object = user.object("box");
        QCOMPARE(object.box, (Box{385, 285, 30, 70}));
        QVERIFY(object.spin == -30 && object.oneWay);
        QCOMPARE(user.level().setup[object.type].role, TypeRole::Ladder);
        QCOMPARE(user.undoSteps(), 11);

        user.choose("Shape kind", "Capsule");
        user.enter("Length", "100");
        QCOMPARE(user.object("box").box, (Box{385, 255, 30, 130}));
        user.choose("Shape kind", "Box");
        QVERIFY(!user.object("box").trueShape);
        QCOMPARE(user.object("box").box, (Box{385, 255, 30, 130}));
    }

    void aWeaponFiresTheShapeThatTheInspectorGivesIt()
    {
        User user("'weapons': [{'id': 'gun', 'type': 'shot', 'at': [200, 200], 'size': [8, 8], 'every': 1}]");
        user.key(Qt::Key_F5);
        user.click({204, 204});
        user.choose("Shape kind", "Circle");
        user.enter("Radius", "10");
        QCOMPARE(user.level().muzzleOf(user.level().setup.weapons.at(0)), (Box{194, 194, 20, 20}));
        user.hover({20, 20});
        user.click({20, 20});
        user.step(2);
        const auto bullet = std::ranges::find_if(user.frame().objects, &FrameObject::active);
        QVERIFY(bullet != user.frame().objects.end());
        const TrueShape* shape = user.frame().trueShapeIn(static_cast<Slot>(bullet - user.frame().objects.begin()));
        QVERIFY(shape != nullptr && shape->parts().front().radius == 10);
    }

    void theRecoveryCopyHoldsShapes()
    {
        User user(scene);
        user.click({160, 360});
        user.key(Qt::Key_Right, Qt::ControlModifier);
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
        QTRY_COMPARE_WITH_TIMEOUT(QDir(folder, "*.json").count(), 1, 60'000);
        const Result<LoadedLevel> copy = loadLevel(QDir(folder, "*.json").entryInfoList().front().filesystemFilePath());
        QVERIFY(copy);
        QCOMPARE(copy->level.find("plank")->pose.angle, 15.0F);
        QCOMPARE(copy->level.find("ramp")->trueShape, user.object("ramp").trueShape);
    }
};

BROADSCOPE_SUITE(ShapeEditingTest)

}  // namespace broadscope::test

#include "shape_editing_test.moc"
