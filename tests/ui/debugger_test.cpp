#include "core/analysis/explainer.h"
#include "core/experiments/check_run.h"
#include "core/formats/native/frame_writer.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/panels/timeline/plots.h"
#include "ui/panels/timeline/pool_lanes.h"
#include "ui/theme/wording.h"

#include <QTreeWidget>

namespace broadscope::test {

class DebuggerTest : public QObject {
    Q_OBJECT

    static constexpr auto runner =
        R"('interactions': [['a', 'b']], 'weapons': [{'id': 'gun', 'type': 'c', 'at': [0, 400], 'velocity': [60, 0], 'every': 25, 'capacity': 6}],
        'objects': [{'id': 'one', 'type': 'a', 'box': [0, 80, 20, 20], 'velocity': [60, 0]}, {'id': 'two', 'type': 'b', 'box': [100, 80, 20, 20]}])";

    static void playUntilPaused(User& user)
    {
        user.session().playback.setSpeed(8);
        user.clickOn("Play");
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().playback.isPlaying(), 60'000);
        user.settle();
    }

    static QPoint pointAt(ui::TimeView& view, FrameNumber number, int y)
    {
        view.repaint();
        return {static_cast<int>(view.axis().middleOf(number)), y};
    }

private Q_SLOTS:
    void fromAFaultToItsCauseToAShrunkenLevel()
    {
        User user;
        user.load(demo("platform-shooter"));
        user.step(30);
        user.showTab("Faults");
        user.clickOn("first-reader-clears");
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Faults), "first-reader-clears");
        playUntilPaused(user);
        VERIFY_CONTAINS(user.status(), "the pair was not reported");
        VERIFY_CONTAINS(user.textIn("Why?"), "none may clear its flag");

        const Explanation why =
            explain(user.frame(), user.session().selection.items().at(0), user.session().selection.items().at(1));
        const std::string selected = user.selected();
        user.clickOn(QString("Go to frame %1").arg(why.causeFrame.value()));
        QCOMPARE(user.frame().number, why.causeFrame.value());
        QCOMPARE(user.selected(), selected);

        user.pickFile(user.path("small.json"));
        user.clickOn("Shrink to a test");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Open it"), 60'000);
        const Level small = loadLevel(ui::stdPath(user.path("small.json")))->level;
        QVERIFY2(small.objects.size() <= 3, writeLevel(small).c_str());
        QVERIFY(std::ranges::count(checkRun(small, 600).findings(), FindingKind::Missed, &Finding::kind) > 0);
        user.clickOn("Switch off");
        QCOMPARE(user.banner(ui::Banners::Topic::Faults), "");
    }

    void scrubbingAndSteppingBackShowThatFrameEverywhere()
    {
        User user(runner);
        user.step(90);
        const QImage canvas = user.window().canvas().grab().toImage();
        const std::string work = user.textIn("Work this frame");
        user.step(160);
        auto& strip = dynamic_cast<ui::TimeView&>(user.widget("History"));
        user.clickOn(strip, pointAt(strip, 91, 15));
        user.key(Qt::Key_Comma);
        QCOMPARE(user.frame().number, 90);
        QVERIFY(user.window().canvas().grab().toImage() == canvas);
        QCOMPARE(user.textIn("Work this frame"), work);
        user.step(2);
        QCOMPARE(user.session().playback.view().held, (FrameRange{0, 250}));
        user.key(Qt::Key_End);
        QCOMPARE(user.frame().number, 250);
    }

    void anEditInThePastResumesFromThere()
    {
        User user(runner);
        user.step(200);
        user.session().playback.seek(50);
        user.settle();
        user.drag({110, 90}, {70, 90});
        QCOMPARE(user.session().playback.view().held, (FrameRange{0, 50}));
        QCOMPARE(user.pairs(), "one+two");
        user.step(10);
        user.key(Qt::Key_Home);
        user.key(Qt::Key_R, Qt::ControlModifier);
        user.key(Qt::Key_P);
        QVERIFY(!user.session().playback.view().inThePast());
        QCOMPARE(user.seen("two").box, user.object("two").box);
    }

    void aRangeLoops()
    {
        User user(runner);
        user.step(100);
        user.key(Qt::Key_T);
        auto& timeline = dynamic_cast<ui::TimeView&>(user.widget("Timeline plots"));
        user.moveTo(timeline, pointAt(timeline, 20, 40));
        user.pressHere(Qt::ShiftModifier);
        user.moveTo(timeline, pointAt(timeline, 26, 40));
        user.release();
        QCOMPARE(user.session().playback.options().loop, (FrameRange{20, 26}));
        user.key(Qt::Key_P);
        QTRY_VERIFY(user.frame().number > 22);
        QTRY_VERIFY(user.frame().number < 22);
        QCOMPARE(user.session().playback.view().held.last, 100);
        VERIFY_CONTAINS(user.textIn("Timeline"), "History holds frames 0 to 100, in 1 of 512 MB");
    }

    void aSpikeShowsAtAnyZoom()
    {
        ui::TimeAxis axis;
        axis.fit({0, 99'999}, 10, 510);
        for (const FrameNumber spike : {0, 1, 43'217, 99'999}) {
            const std::vector<float> columns =
                axis.peaks([spike](FrameNumber number) { return number == spike ? 9.0F : 1.0F; });
            QCOMPARE(std::ranges::count(columns, 9.0F), 1);
        }
        const FrameNumber under = axis.frameAt(300);
        axis.zoomAbout(300, 1000);
        QVERIFY(std::abs(axis.frameAt(300) - under) <= 1 && axis.pixelsPerFrame() == 5);
    }

    void aFindingIsOneClickFromItsFrameAndObjects()
    {
        User user;
        user.load(demo("faults/ignore-size"));
        user.step(150);
        user.clickOn("1 finding");
        user.clickFinding("missed");
        QCOMPARE(user.frame().number, 81);
        QCOMPARE(user.selected(), "hero barrier");
        VERIFY_CONTAINS(user.textIn("Why?"), "File it in every node");

        user.key(Qt::Key_End);
        auto& strip = dynamic_cast<ui::TimeView&>(user.widget("History"));
        user.clickOn(strip, pointAt(strip, 81, 3) + QPoint(3, 0));
        QCOMPARE(user.frame().number, 81);
    }

    void framesThatWentUncheckedAreNamed()
    {
        User user(runner);
        user.step(5);
        user.menu({"Debug", "Audit every frame"});
        user.step(5);
        user.showTab("Findings");
        VERIFY_CONTAINS(user.textIn("Findings"), "frames 6–10");
    }

    void everyKindOfBreakpointPauses()
    {
        User user(runner);
        user.key(Qt::Key_T);
        user.showTab("Breakpoints");
        const auto pauseOn = [&](const QStringList& choice) {
            user.pickFromMenu(choice);
            user.clickOn("Pause on");
        };
        user.click({70, 120});
        pauseOn({"Node (1, 1) getting dirty"});
        pauseOn({"Two types beginning a pair", "a × b"});
        pauseOn({"A pool filling up"});
        pauseOn({"A finding", "pool-exhausted"});
        user.pickFromMenu({"A counter passing a value", "Live bullets"});
        user.onDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), "2");
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        user.clickOn("Pause on");
        for (const FrameNumber expected : {51, 54, 81, 118, 126, 151}) {
            playUntilPaused(user);
            QCOMPARE(user.frame().number, expected);
        }

        User other(runner);
        other.key(Qt::Key_T);
        other.showTab("Breakpoints");
        other.key(Qt::Key_A, Qt::ControlModifier);
        other.pickFromMenu({"The selected pair beginning"});
        other.clickOn("Pause on");
        playUntilPaused(other);
        QCOMPARE(other.frame().number, 81);
    }

    void anOldFrameCanBeWalkedQueryByQuery()
    {
        User user(runner);
        user.step(300);
        user.session().playback.seek(85);
        user.settle();
        QVERIFY(!user.frame().queries);
        const QImage plain = user.window().canvas().grab().toImage();
        for (int i = 0; i < 7; ++i) user.key(Qt::Key_F11);
        QCOMPARE(describe(user.frame(), user.session().highlight.walk().value()), "one against two: a pair");
        user.key(Qt::Key_F11, Qt::ShiftModifier);
        VERIFY_CONTAINS(describe(user.frame(), user.session().highlight.walk().value()),
                        "one reuses the PCL of (1, 1)");
        user.clickOn("Done");
        user.key(Qt::Key_T);
        QVERIFY(user.window().canvas().grab().toImage() == plain);
    }

    void theNodeInspectorAndThePoolLanesAnswerAClick()
    {
        User user(runner);
        user.step(60);
        user.showTab("Node");
        user.click({70, 120});
        VERIFY_CONTAINS(user.textIn("Node"), "one entered it at frame 54");
        user.key(Qt::Key_T);
        user.showTab("Pool lanes");
        auto& lanes = dynamic_cast<ui::PoolLanes&>(user.widget("Pool lanes"));
        user.clickOn(lanes, pointAt(lanes, 40, lanes.heightOf(user.frame().pools[0].weapon, 1)));
        QCOMPARE(user.selected(), "gun#2");
        QCOMPARE(user.frame().number, 40);
    }

    void aRunIsSavedWithItsKeysAndEditsAndPlaysItself()
    {
        User user;
        user.load(demo("platform-shooter"));
        user.hold(Qt::Key_Right, true);
        user.hold(Qt::Key_Space, true);
        user.step(40);
        user.hold(Qt::Key_Right, false);
        user.drag({470, 585}, {600, 300});
        user.key(Qt::Key_Escape);
        user.step(40);
        const std::string end = writeFrameLine(user.frame());
        const Box hero = user.seen("hero").box;
        user.pickFile(user.path("run.json"));
        user.menu({"Debug", "Save the run"});
        QTRY_VERIFY(QFile::exists(user.path("run.json")));

        User viewer;
        QVERIFY(viewer.window().files().open(user.path("run.json")));
        viewer.key(Qt::Key_P);
        viewer.key(Qt::Key_R);
        viewer.step(80);
        QCOMPARE(writeFrameLine(viewer.frame()), end);
        QCOMPARE(viewer.seen("hero").box, hero);
    }

    void eachFaultHasAnExample()
    {
        User user;
        for (const std::string_view name : namesOf(FaultKind{})) {
            user.menu({"Debug", "Fault examples", ui::qs(name)});
            VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Faults), "Fault on: " + std::string(name) + '.');
        }
    }
};

BROADSCOPE_SUITE(DebuggerTest)

}  // namespace broadscope::test

#include "debugger_test.moc"
