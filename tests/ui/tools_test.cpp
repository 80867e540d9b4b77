#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QClipboard>

namespace broadscope::test {

/// Editing on the canvas.
class ToolsTest : public QObject {
    Q_OBJECT

    static constexpr auto scene = R"('interactions': [['box', 'zone']], 'objects': [
        {'id': 'a', 'type': 'box', 'box': [80, 80, 32, 32]}, {'id': 'b', 'type': 'box', 'box': [160, 96, 48, 32]},
        {'id': 'c', 'type': 'box', 'box': [400, 160, 32, 64]}, {'id': 'z', 'type': 'zone', 'box': [360, 120, 160, 160]}])";

private Q_SLOTS:
    void everyWayOfSelecting()
    {
        User user(scene);
        user.click({96, 96});
        user.click({180, 110}, Qt::ShiftModifier);
        QCOMPARE(user.selected(), "a b");
        user.click({96, 96}, Qt::ShiftModifier);
        QCOMPARE(user.selected(), "b");
        user.drag({20, 20}, {100, 100}, Qt::ShiftModifier);
        QCOMPARE(user.selected(), "a b");
        user.drag({600, 400}, {420, 200});
        QCOMPARE(user.selected(), "c z");
        user.click({416, 190});
        QCOMPARE(user.selected(), "c");
        user.click({416, 190}, Qt::AltModifier);
        QCOMPARE(user.selected(), "z");
        user.doubleClick({96, 96});
        QCOMPARE(user.selected(), "a b c");
        user.pickFromMenu({"Select z"});
        user.click({416, 190}, {}, Qt::RightButton);
        QCOMPARE(user.selected(), "z");
        user.click({20, 400});
        QCOMPARE(user.selected(), "");
        QCOMPARE(user.undoSteps(), 0);
    }

    void lockedAndHiddenTypesCannotBePicked()
    {
        User user(scene);
        user.clickItem("Types", 0, 4);
        user.click({416, 190});
        QCOMPARE(user.selected(), "z");
        user.clickItem("Types", 1, 3);
        user.click({416, 190});
        user.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(user.selected(), "");
        QCOMPARE(user.pairs(), "c+z");
    }

    void aMoveSnapsUnlessCtrlIsHeldAndIsOneUndoStep()
    {
        User user(scene);
        user.drag({20, 20}, {170, 100});
        user.drag({96, 96}, {115, 147});
        QCOMPARE(user.object("a").box.position(), (Vec2{96, 128}));
        QCOMPARE(user.object("b").box.position(), (Vec2{176, 144}));
        QCOMPARE(user.undoSteps(), 1);
        user.drag({112, 144}, {124, 144}, Qt::ControlModifier);
        QVERIFY(std::abs(user.object("a").box.x - 108) <= 1);
    }

    void escapeCancelsAGestureAndShortcutsWaitForIt()
    {
        User user("'objects': [{'id': 'a', 'type': 't', 'box': [0, 80, 32, 32], 'velocity': [600, 0]}]");
        const std::string original = user.saved();
        user.step(10);
        user.press({110, 90});
        user.hover({300, 300});
        user.key(Qt::Key_Delete);
        QVERIFY(user.saved() != original);
        user.key(Qt::Key_Escape);
        user.hover({320, 320});
        user.release();
        QCOMPARE(user.saved(), original);
        QCOMPARE(user.seen("a").box.position(), (Vec2{100, 80}));
        QCOMPARE(user.undoSteps(), 0);
    }

    void handlesResizeOneObjectOrSeveral()
    {
        User user(scene);
        const Vec2 outside{user.pixels(5), user.pixels(5)};
        user.click({96, 96});
        user.drag(Vec2{112, 112} + outside, Vec2{128, 160} + outside);
        QCOMPARE(user.object("a").box, (Box{80, 80, 48, 80}));
        user.click({180, 110}, Qt::ShiftModifier);
        user.drag({208 + outside.x, 120}, {336 + outside.x, 200});
        QCOMPARE(user.object("a").box, (Box{80, 80, 96, 80}));
        QCOMPARE(user.object("b").box, (Box{240, 96, 96, 32}));
    }

    void arrowsNudgeWhilePaused()
    {
        User user(scene);
        user.click({96, 96});
        user.key(Qt::Key_Right);
        user.key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(user.object("a").box.position(), (Vec2{81, 72}));
        QKeyEvent repeat(QEvent::KeyPress, Qt::Key_Up, {}, {}, true);
        for (int i = 0; i < 5; ++i) QApplication::sendEvent(&user.window().canvas(), &repeat);
        QCOMPARE(user.object("a").box.y, 67);
        QCOMPARE(user.undoSteps(), 2);
    }

    void theArrowSetsAVelocity()
    {
        User user(scene);
        user.click({96, 96});
        user.drag({112 + user.pixels(28), 96}, {96, 160});
        QCOMPARE(user.object("a").velocity, (Vec2{0, 128}));
        user.step(15);
        QVERIFY(std::abs(user.seen("a").box.y - 112) < 0.01F);
    }

    void alignAndDistribute()
    {
        User user(scene);
        user.doubleClick({96, 96});
        user.menu({"Edit", "Arrange", "Align bottom"});
        user.menu({"Edit", "Arrange", "Distribute across"});
        QCOMPARE(user.object("a").box, (Box{80, 192, 32, 32}));
        QCOMPARE(user.object("b").box, (Box{232, 192, 48, 32}));
        QCOMPARE(user.object("c").box, (Box{400, 160, 32, 64}));
    }

    void duplicateCutAndPasteIntoAnotherLevel()
    {
        User user(std::string(scene) +
                  ", 'weapons': [{'id': 'gun', 'type': 'shot', 'owner': 'a', 'stopsOn': ['zone']}]");
        user.click({96, 100});
        user.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(user.selected(), "a-1 gun-1");
        QCOMPARE(user.object("a-1").box.position(), (Vec2{96, 96}));
        user.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(user.level().objects.size() + user.level().setup.weapons.size(), 5U);

        user.load(levelOf("'types': [{'name': 'other'}, {'name': 'zone'}]"));
        user.hover({304, 304});
        user.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(user.object("a-1").box, (Box{288, 288, 32, 32}));
        QVERIFY(user.level().setup.matrix.interacts(user.cell("box", "zone")));
        QCOMPARE(user.level().setup.weapons.at(0).owner, user.object("a-1").key);
        QVERIFY(user.level().setup.weapons[0].pool.stopsOn.contains(typeAt(1)));

        QApplication::clipboard()->setText("hello");
        user.key(Qt::Key_V, Qt::ControlModifier);
        VERIFY_CONTAINS(user.status(), "Nothing to paste");
    }

    void tilesArePaintedWithoutGapsOrDoublesAndRubbedOut()
    {
        User user("'types': [{'name': 'wall'}]");
        user.key(Qt::Key_3);
        user.drag({10, 10}, {310, 10});
        user.drag({100, 10}, {100, 80});
        QCOMPARE(user.level().objects.size(), 12U);
        QCOMPARE(user.object("wall-10").box, (Box{288, 0, 32, 32}));
        user.drag({10, 10}, {70, 10}, {}, Qt::RightButton);
        QCOMPARE(user.level().objects.size(), 9U);
        QCOMPARE(user.undoSteps(), 3);
    }

    void scatterKeepsToItsRegionRangesAndSeed()
    {
        User user("'types': [{'name': 'dust'}]");
        user.key(Qt::Key_4);
        for (const auto& [field, value] : {std::pair{"Scatter count", "200"},
                                           {"Smallest size", "4"},
                                           {"Largest size", "6"},
                                           {"Slowest speed", "50"}})
            user.enter(field, value);
        const auto scatter = [&] {
            user.drag({96, 96}, {320, 240});
            std::vector<Box> boxes;
            for (const LevelObject& object : user.level().objects) boxes.push_back(object.box);
            return boxes;
        };
        const std::vector<Box> first = scatter();
        QCOMPARE(first.size(), 200U);
        for (const LevelObject& object : user.level().objects) {
            QCOMPARE(united(object.box, {96, 96, 224, 144}), (Box{96, 96, 224, 144}));
            QVERIFY(object.box.width >= 4 && object.box.width <= 6 && length(object.velocity) > 49 &&
                    length(object.velocity) < 61);
        }
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(scatter(), first);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        user.enter("Seed", "2");
        QVERIFY(scatter() != first);
    }

    void eraseTakesWhatItPassesOverAndWhatRidesOnIt()
    {
        User user(
            std::string(scene) +
            ", 'weapons': [{'id': 'gun', 'type': 'box', 'owner': 'a'}], 'script': [{'frame': 9, 'deactivate': 'b'}]");
        const std::string original = user.saved();
        user.key(Qt::Key_6);
        user.drag({40, 104}, {260, 104});
        QCOMPARE(user.level().objects.size(), 2U);
        QVERIFY(user.level().setup.weapons.empty() && user.level().setup.script.empty());
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.saved(), original);
    }

    void theWorldAndTheViewAreDragged()
    {
        User user(scene);
        user.key(Qt::Key_7);
        const Vec2 inside{user.pixels(8), user.pixels(8)};
        user.drag(Vec2{640, 480} - inside, Vec2{320, 240} - inside);
        QCOMPARE(user.frame().view, (Box{0, 0, 320, 240}));
        user.drag({100, 100}, {164, 132});
        QCOMPARE(user.frame().view, (Box{64, 32, 320, 240}));
        user.drag({640 + user.pixels(5), 240}, {560 + user.pixels(5), 240});
        QCOMPARE(user.frame().setup->space.bounds, (Box{0, 0, 560, 480}));
    }
};

BROADSCOPE_SUITE(ToolsTest)

}  // namespace broadscope::test

#include "tools_test.moc"
