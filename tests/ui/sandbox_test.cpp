#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/overlays/pcl_subject.h"
#include "ui/panels/pools/pool_panel.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>

namespace broadscope::test {

/// Watching and driving the engine.
class SandboxTest : public QObject {
    Q_OBJECT

    static constexpr auto twoBoxes = R"('interactions': [['a', 'b']], 'objects': [
        {'id': 'one', 'type': 'a', 'box': [80, 80, 32, 32]}, {'id': 'two', 'type': 'b', 'box': [144, 80, 32, 32]}])";

    static std::string pclText(User& user)
    {
        const ui::Canvas& canvas = user.window().canvas();
        const auto subject =
            ui::pclSubjectOf(user.frame(), canvas.camera(), {user.session().selection.items(), canvas.pointer()});
        return ui::describePcl(user.frame(), subject.value()).toStdString();
    }

private Q_SLOTS:
    void theDemoRunsByItselfAndTheKeysControlIt()
    {
        User user;
        user.menu({"File", "Demos", "Platform shooter"});
        QTRY_VERIFY(user.frame().number > 5);
        user.key(Qt::Key_P);
        const FrameNumber paused = user.frame().number;
        QTest::qWait(60);
        user.step(2);
        QCOMPARE(user.frame().number, paused + 2);
        user.key(Qt::Key_R);
        QCOMPARE(user.frame().number, 0);
        user.key(Qt::Key_BracketRight);
        QCOMPARE(user.session().playback.speed(), 2);
        user.choose("Speed of play", "0.25×");
        QCOMPARE(user.session().playback.speed(), 0.25);
    }

    void everyOverlayHasSomethingToShowInTheDemoAndCanBeSwitched()
    {
        User user;
        user.load(demo("platform-shooter"));
        user.step(100);
        for (const char* name : {"Nodes", "Dirty flags", "PCLs", "Contacts", "View", "Heat", "Paths", "Box2D"}) {
            const QImage before = user.window().canvas().grab().toImage();
            user.clickOn(name);
            QVERIFY2(user.window().canvas().grab().toImage() != before, name);
            user.clickOn(name);
            QVERIFY2(user.window().canvas().grab().toImage() == before, name);
        }
    }

    void labelsKeepOffEachOtherAndInView()
    {
        const User user(twoBoxes);
        const ui::Camera& camera = user.window().canvas().camera();
        QImage image(camera.viewport().size().toSize(), QImage::Format_RGB32);
        QPainter painter(&image);
        for (const QPointF corner : {QPointF(0, 0), camera.viewport().center(), camera.viewport().bottomRight()}) {
            const ui::Painting painting{painter, user.frame(), camera, ui::Theme::of(QApplication::palette())};
            for (const char* text : {"missed", "stale-pcl", "rebuilt"}) painting.label(corner, text, Qt::red);
            for (const QRectF& label : painting.labels) {
                QVERIFY(camera.viewport().contains(label));
                QCOMPARE(std::ranges::count_if(painting.labels,
                                               [&](const QRectF& other) { return other.intersects(label); }),
                         1);
            }
        }
    }

    void thePlayerRunsJumpsAndFires()
    {
        User user;
        user.load(demo("platform-shooter"));
        user.step(10);
        const Box start = user.seen("hero").box;
        user.hold(Qt::Key_D, true);
        user.step(10);
        user.hold(Qt::Key_D, false);
        QVERIFY(user.seen("hero").box.x > start.x + 30);
        user.key(Qt::Key_Up);
        user.key(Qt::Key_Space);
        user.step(10);
        QVERIFY(user.seen("hero").box.y < start.y - 50);
        QVERIFY(user.seen("gun#1").box.x > user.seen("hero").box.right());
    }

    void aKeyHeldWhenFocusLeavesIsLetGo()
    {
        User user("'objects': [{'id': 'p', 'type': 't', 'box': [0, 0, 8, 8], 'behaviour': 'top-down-player'}]");
        user.hold(Qt::Key_Right, true);
        user.step(1);
        user.clickItem("Types", 0);
        user.step(2);
        QVERIFY(!user.seen("p").moved);
    }

    void duringPlayTheKeysDriveEvenAfterAClickInAPanel()
    {
        User user("'objects': [{'id': 'p', 'type': 't', 'box': [0, 0, 8, 8], 'behaviour': 'top-down-player'}]");
        user.clickOn("Gravity y");
        user.clickOn("Play");
        user.clickCell("t", "t");
        user.key(Qt::Key_Space);
        user.hold(Qt::Key_Right, true);
        QTRY_VERIFY(user.seen("p").box.x > 0);
        QCOMPARE(user.undoSteps(), 1);
    }

    void draggingWhilePausedMakesFlagsAndPclsAnswerAtOnce()
    {
        User user(twoBoxes);
        user.step(40);
        QVERIFY(user.frame().grid->dirty.empty());
        user.hover({96, 96});
        QCOMPARE(pclText(user), "PCL (1, 1) · 2 members · age 40 · idle");
        user.press({96, 96});
        user.hover({144, 96});
        QCOMPARE(user.frame().number, 40);
        QCOMPARE(user.frame().grid->dirty.size(), 2U);
        QCOMPARE(user.pairs(), "one+two");
        QCOMPARE(pclText(user), "PCL (2, 1) · 2 members · just rebuilt");
        user.release();
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.pairs(), "");
        user.session().selection.clear();
        user.hover({400, 400});
        QCOMPARE(pclText(user), "Node (6, 6) · empty, so no PCL");
    }

    void editsWorkWhilePlaying()
    {
        User user(twoBoxes);
        user.key(Qt::Key_P);
        user.drag({96, 96}, {144, 96});
        QTRY_COMPARE(user.pairs(), "one+two");
        user.clickCell("a", "b");
        QTRY_COMPARE(user.pairs(), "");
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(user.pairs(), "one+two");
        user.click({170, 100});
        user.key(Qt::Key_Delete);
        QTRY_COMPARE(user.frame().counts.active, 1U);
        QVERIFY(user.session().playback.isPlaying());
    }

    void settingsChangeTheWorkAtOnceAndUndo()
    {
        User user;
        user.load(demo("bullet-storm"));
        user.step(60);
        const std::string original = user.saved();
        const Funnel before = user.frame().funnel;
        user.clickOn("Types interact filter");
        QVERIFY(user.frame().funnel.tested > 2 * before.tested);
        QCOMPARE(user.frame().funnel.interacting, user.frame().funnel.moving);
        user.clickOn("Active filter");
        QCOMPARE(user.frame().funnel.active, user.frame().funnel.allSlots);
        user.choose("PCL rung", "PCLs: uncached");
        QCOMPARE(user.frame().counts.pclHits, 0U);
        user.choose("PCL rung", "PCLs: linked");
        QCOMPARE(user.frame().counts.objectsCopied, 0U);
        user.enter("Node size", "100");
        QCOMPARE(user.frame().grid->layout.boxOf({}).width, 100);
        user.choose("Strategy", "Brute force");
        QCOMPARE(user.frame().funnel.tested, user.frame().funnel.interacting);
        QCOMPARE(user.undoSteps(), 6);
        user.hover({5, 5});
        user.window().canvas().setFocus();
        for (int i = 0; i < 6; ++i) user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.saved(), original);
        QCOMPARE(user.frame().number, 60);
    }

    void aDragOfTheNodeSliderIsOneUndoStep()
    {
        User user(twoBoxes);
        QWidget& slider = user.widget("Node size slider");
        user.moveTo(slider, slider.rect().center());
        user.pressHere();
        for (const int way : {10, 20, 30}) user.moveTo(slider, slider.rect().center() + QPoint(way, 0));
        QVERIFY(user.frame().grid->layout.boxOf({}).width > 128);
        user.release();
        QCOMPARE(user.undoSteps(), 1);
    }

    void aClickOnAPoolSlotSelectsItsBullet()
    {
        User user("'weapons': [{'id': 'gun', 'type': 'b', 'at': [10, 10], 'velocity': [60, 0], 'every': 2}]");
        user.step(6);
        auto* pools = user.window().findChild<ui::PoolPanel*>();
        user.clickOn(*pools, pools->layouts()[0].slotRect(1).center());
        QCOMPARE(user.selected(), "gun#2");
        user.enter("Capacity", "5");
        QCOMPARE(user.frame().pools[0].places.size(), 5U);
    }

    void theWheelZoomsAboutThePointerAndTheMiddleButtonPans()
    {
        User user(twoBoxes);
        ui::Canvas& canvas = user.window().canvas();
        const QPointF pointer(200, 150);
        const Vec2 under = canvas.camera().toWorld(pointer);
        const double zoom = canvas.camera().zoom();
        QWheelEvent wheel(pointer, canvas.mapToGlobal(pointer), {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&canvas, &wheel);
        QVERIFY(canvas.camera().zoom() > zoom * 1.4);
        QVERIFY(length(canvas.camera().toWorld(pointer) - under) < 0.01F);

        user.moveTo(canvas, {300, 300});
        user.pressHere({}, Qt::MiddleButton);
        user.moveTo(canvas, {340, 290});
        user.release({}, Qt::MiddleButton);
        QVERIFY(length(canvas.camera().toWorld(pointer + QPointF(40, -10)) - under) < 0.01F);
        user.key(Qt::Key_F);
        QCOMPARE(canvas.camera().zoom(), zoom);
    }

    void aRealLevelCanBePlayedAndArmed()
    {
        const auto map = sharedMaps() / "deepnight+ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk";
        if (!std::filesystem::exists(map)) QSKIP("The public maps are not beside the checkout, in ../shared/maps.");
        User user;
        user.pickFile(ui::qPath(map));
        user.onDialog([&user](QWidget& /*dialog*/) { user.clickOn("Import"); });
        user.key(Qt::Key_O, Qt::ControlModifier);
        user.key(Qt::Key_P);
        user.key(Qt::Key_R);
        user.step(10);
        VERIFY_CONTAINS(user.pairs(), "Player+dirt-");
        user.key(Qt::Key_5);
        user.click(user.seen("Player").box.centre());
        user.key(Qt::Key_2);
        user.choose("Type to make", "Mob");
        user.click({250, 196});
        user.key(Qt::Key_Escape);
        user.key(Qt::Key_Escape);
        user.key(Qt::Key_Space);
        user.step(30);
        QCOMPARE(user.frame().tallies[user.cell("Mob", "bullet").index()], 1U);
        QCOMPARE(user.frame().pools[0].counts.hit, 1U);
        user.showTab("Interactions");
        user.clickCell("Player", "dirt");
        user.clickCell("Player", "stone");
        user.step(60);
        QCOMPARE(user.seen("Player").box.bottom(), 336);
        user.onDialog([](QWidget& dialog) {
            QTest::mouseClick(dynamic_cast<QMessageBox&>(dialog).button(QMessageBox::Discard), Qt::LeftButton);
        });
        user.menu({"File", "Levels in this map", "Bottom"});
        QCOMPARE(user.level().setup.space.bounds.width, 464);
    }
};

BROADSCOPE_SUITE(SandboxTest)

}  // namespace broadscope::test

#include "sandbox_test.moc"
