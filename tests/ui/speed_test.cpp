#include "core/experiments/check_run.h"
#include "core/history/recorded_run.h"
#include "core/level/generated_scene.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/panels/debug/audit_coverage.h"
#include "ui/theme/wording.h"
#include "ui/tuning/comparison.h"
#include "ui/tuning/cost_plot.h"

#include <QTreeWidget>

#include <future>

namespace broadscope::test {

/// The strategies, large levels, and tuning, as the window offers them. Nothing here is timed.
class SpeedTest : public QObject {
    Q_OBJECT

    static QImage picture(const User& user) { return user.window().canvas().grab().toImage(); }

    static void tuneUntilDone(User& user)
    {
        user.key(Qt::Key_F7);
        QVERIFY(user.shows("Trials"));
        QTRY_VERIFY_WITH_TIMEOUT(user.widget("Export CSV").isEnabled(), 120'000);
    }

    /// Returns a swarm that is large enough to be audited behind play. Its grid misses pairs on every frame.
    static Level faultySwarm()
    {
        Level level = generateScene(SceneKind::Swarm, 6000).asLevel();
        level.setup.faults = {FaultKind::SideNeighboursOnly};
        return level;
    }

    static std::vector<std::string> messagesIn(const FindingLog& log)
    {
        std::vector<std::string> messages;
        for (const Finding& finding : log.findings()) {
            if (finding.kind == FindingKind::Missed)
                messages.push_back(std::to_string(finding.frame) + finding.message);
        }
        return messages;
    }

private Q_SLOTS:
    void everyFrameOfALargeLevelIsAuditedBehindPlay()
    {
        User user;
        ui::Playback& playback = user.session().playback;
        // So little history that play must also wait for the audit.
        playback.changeOptions([](ui::RunOptions& options) { options.historyBudget = 1; });
        user.load(faultySwarm());
        playback.reach(45);
        user.settle();
        QVERIFY(!playback.view().auditReached);
        const auto found = playback.readSummary([](const RunSummary& summary) { return messagesIn(summary.log()); });
        QVERIFY(found.size() > 50);
        QVERIFY(found == messagesIn(checkRun(faultySwarm(), 45)));
        user.showTab("Findings");
        QTRY_VERIFY(QString::fromStdString(user.textIn("Findings")).contains("The audit has checked frames 30–45."));
    }

    void aFrameThatIsGoneIsAuditedFromItsPackedForm()
    {
        RecordedRun run(faultySwarm());
        History history(1);
        ui::AuditQueue queue;
        RunSummary summary;
        // Each frame is queued as a copy that is dropped at once.
        for (int i = 0; i <= 12; ++i, run.step({})) {
            history.add(run.frame());
            const FramePtr gone = std::make_shared<const Frame>(*run.frame());
            queue.add(gone, history.stored(i), false);
            summary.addAwaitingAudit(*gone);
        }
        QCOMPARE(summary.awaitingAudit(), (FrameRange{0, 12}));
        VERIFY_CONTAINS(ui::describeAuditCoverage(summary, {}).toStdString(),
                        "No frame has been audited yet. It runs behind play, and has 13 frames still to check.");
        while (!queue.isEmpty()) {
            if (auto audited = queue.take(std::chrono::seconds(1))) summary.addLateFindings(std::move(audited->seen));
        }
        QVERIFY(!summary.awaitingAudit());
        QVERIFY(messagesIn(summary.log()) == messagesIn(checkRun(faultySwarm(), 12)));
    }

    void aFindingThatComesLateStillStopsPlayOnItsFrame()
    {
        Level level = generateScene(SceneKind::Swarm, 6000).asLevel();
        level.setup.broadPhase.strategy = Strategy::Packed;
        level.setup.space.edges = Edges::Open;
        level.add({.id = "wall", .box = {-500, -500, 2, 50}});
        level.add({.id = "shot", .box = {-710, -480, 4, 4}, .velocity = {1200, 0}});
        User user;
        user.load(level);
        ui::Playback& playback = user.session().playback;
        playback.changeOptions(
            [](ui::RunOptions& options) { options.breakpoints = {{Breakpoint::OnFinding{{FindingKind::Tunnelled}}}}; });
        user.key(Qt::Key_P);
        QTRY_VERIFY_WITH_TIMEOUT(!playback.isPlaying(), 60'000);
        QCOMPARE(user.frame().number, 11);
    }

    void outlinesShowInACrowd()
    {
        const auto litPixels = [](const Shape& shape) {
            Level level =
                levelOf("'world': {'bounds': [0, 0, 1000, 800]}, 'types': [{'name': 'a', 'colour': '#ff8800'}]");
            for (int row = 0; row < 40; ++row) {
                for (int column = 0; column < 50; ++column)
                    level.add({.id = std::to_string(50 * row + column),
                               .box = {20 * static_cast<float>(column), 20 * static_cast<float>(row), 18, 18},
                               .shape = shape});
            }
            User user;
            user.load(level);
            user.step(1);
            const QImage image = picture(user);
            const QRgb colour = ui::Theme::darkTheme().shown(level.setup.colourOf({})).rgb();
            int lit = 0;
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) lit += image.pixel(x, y) == colour ? 1 : 0;
            }
            return lit;
        };
        const int lines = litPixels({{{0, 1}, {1, 0}}, false});
        QVERIFY(lines > 2000 * 4 && litPixels({{{0, 1}, {1, 0}, {1, 1}}}) > 2 * lines && litPixels({}) == 0);
    }

    void aSlowSearchShowsThatItIsBusyAndGivesWay()
    {
        User user;
        user.load(generateScene(SceneKind::Swarm, 100'000).asLevel());
        const std::size_t pairs = user.frame().pairs.size();
        bool bruteForceFinished = false;
        connect(&user.session().playback, &ui::Playback::frameChanged, &user.window(), [&] {
            bruteForceFinished = bruteForceFinished || user.frame().setup->broadPhase.strategy == Strategy::Brute;
        });

        // The keys go straight to the box, because a `User` waits for the simulation after each one.
        QWidget& strategy = user.widget("Strategy");
        QTest::keyClick(&strategy, Qt::Key_Down);
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Stop the slow search"), 60'000);
        QTest::keyClick(&strategy, Qt::Key_Up);
        user.settle();
        QVERIFY(user.frame().grid.has_value());
        QTRY_VERIFY(!user.shows("Stop the slow search"));

        QTest::keyClick(&strategy, Qt::Key_Down);
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Stop the slow search"), 60'000);
        QTest::mouseClick(&user.widget("Stop the slow search"), Qt::LeftButton);
        user.settle();
        QCOMPARE(user.frame().pairs.size(), pairs);
        QVERIFY(!bruteForceFinished);
    }

    void eachStrategyHasItsOwnOverlayAndAnswersAHover()
    {
        User user;
        user.load(demo("asteroid-field"));
        user.step(60);
        const std::string pairs = user.pairs();
        const Vec2 ship = user.seen(user.level().firstPlayer()->id).box.centre();
        for (const auto& [strategy, overlay] :
             {std::pair("Sweep", "Intervals"), {"Box2D tree", "Tree"}, {"Packed", "Rows"}}) {
            user.choose("Strategy", strategy);
            QCOMPARE(user.pairs(), pairs);
            QVERIFY(!user.shows("Dirty flags"));
            user.clickOn(overlay);
            const QImage without = picture(user);
            user.key(Qt::Key_1, Qt::ControlModifier);
            const QImage with = picture(user);
            QVERIFY2(with != without, overlay);
            user.hover(ship);
            QVERIFY2(picture(user) != with, overlay);
        }
        user.menu({"Simulation", "Threads for packed", "2"});
        VERIFY_CONTAINS(user.saved(), "\"threads\": 2");
    }

    void aLevelThatOutgrowsTheGridIsOfferedPackedOnce()
    {
        User user;
        user.load(generateScene(SceneKind::Swarm, 2000).asLevel());
        user.step(1);
        QCOMPARE(user.banner(ui::Banners::Topic::Speed), "");
        user.load(generateScene(SceneKind::Swarm, 20'000).asLevel());
        user.step(1);
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Speed), "too large for the grid: 20,000 moving objects");
        user.clickOn("Use packed");
        QVERIFY(user.frame().snapshot.strategy() == Strategy::Packed);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        user.step(1);
        QVERIFY(user.frame().grid);
        QCOMPARE(user.banner(ui::Banners::Topic::Speed), "");
    }

    void theLargeDemoIsGeneratedAndCanBeRewound()
    {
        User user;
        user.menu({"File", "Demos", "Swarm of 100,000"});
        user.key(Qt::Key_P);
        const FramePtr earlier = user.session().playback.frame();
        QCOMPARE(earlier->counts.moving, 100'000U);
        user.step(2);
        user.key(Qt::Key_Comma);
        user.key(Qt::Key_Comma);
        QVERIFY(static_cast<const FrameState&>(user.frame()) == *earlier);
    }

    void noBoxVanishesHoweverSmall()
    {
        Level level =
            levelOf("'world': {'bounds': [0, 0, 100000, 100000]}, 'types': [{'name': 'a', 'colour': '#ff8800'}]");
        for (int row = 0; row < 50; ++row) {
            for (int column = 0; column < 50; ++column)
                level.add({.id = std::to_string(50 * row + column),
                           .box = {10'000 + 1500.0F * static_cast<float>(column),
                                   10'000 + 1500.0F * static_cast<float>(row), 1, 1}});
        }
        User user;
        user.load(level);
        user.key(Qt::Key_2, Qt::ControlModifier);
        const QImage image = picture(user);
        const QColor colour = ui::Theme::darkTheme().shown(level.setup.colourOf({}));
        int lit = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) lit += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
        QCOMPARE(lit, 2500);
    }

    void aSlowStepNeverBlocksInput()
    {
        User user("'objects': [{'id': 'one', 'type': 'a', 'box': [100, 100, 40, 40]}]");
        user.hover({120, 120});
        std::promise<void> release;
        user.session().playback.postToWorker(
            [held = release.get_future().share()](ui::Runner& /*runner*/) { held.wait(); });
        ui::Canvas& canvas = user.window().canvas();
        const double zoom = canvas.camera().zoom();
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.camera().toScreen(Vec2{120, 120}).toPoint());
        QTest::keyClick(user.window().windowHandle(), Qt::Key_Minus, Qt::ControlModifier);
        QTest::keyClick(user.window().windowHandle(), Qt::Key_Delete);
        user.window().repaint();
        const bool tookItAll =
            canvas.camera().zoom() < zoom && user.level().objects.empty() && user.frame().counts.active == 1;
        release.set_value();
        QVERIFY(tookItAll);
        user.settle();
        QCOMPARE(user.frame().counts.active, 0U);
    }

    void tuningIsAppliedInOneStepAndExported()
    {
        User user("'weapons': [{'id': 'gun', 'type': 'shot', 'at': [0, 100], 'body': 'none', 'velocity': [600, 0], "
                  "'every': 4, 'capacity': 5}]");
        const std::string before = user.saved();
        tuneUntilDone(user);
        const auto& table = dynamic_cast<QTreeWidget&>(user.widget("Trials"));
        QVERIFY(table.topLevelItemCount() > 10);
        QWidget& plot = user.widget("Cost against node size");
        const QImage times = plot.grab().toImage();
        user.choose("Cost to plot", "Overlap tests per frame");
        QVERIFY(plot.grab().toImage() != times);

        user.pickFile(user.path("trials.csv"));
        user.clickOn("Export CSV");
        QFile csv(user.path("trials.csv"));
        QVERIFY(csv.open(QIODevice::ReadOnly));
        QCOMPARE(csv.readAll().count('\n'), table.topLevelItemCount() + 1);

        user.clickOn("Apply");
        QCOMPARE(user.level().setup.weapons[0].pool.capacity, 21U);
        QVERIFY(!user.widget("Apply").isEnabled());
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.saved(), before);
    }

    void tuningCanBeCancelledAndEndsWithItsLevel()
    {
        User user;
        user.load(generateScene(SceneKind::Swarm, 9000).asLevel());
        user.key(Qt::Key_F7);
        user.clickOn("Cancel");
        QVERIFY(!user.shows("Progress of tuning") && !user.widget("Apply").isEnabled());
        user.clickOn("Run");
        QVERIFY(user.shows("Progress of tuning"));
        user.load(demo("platform-shooter"));
        QVERIFY(!user.shows("Progress of tuning"));
    }

    void twoSettingsAreShownOnTheSameFrames()
    {
        User user;
        user.load(demo("bullet-storm"));
        user.key(Qt::Key_F7, Qt::ShiftModifier);
        const auto [left, right] = user.window().findChild<ui::Comparison*>()->sides();
        user.choose("Right strategy", "brute");
        const auto hasReached = [side = left](FrameNumber number) {
            return side->shown() && side->shown()->number >= number;
        };
        QTRY_VERIFY_WITH_TIMEOUT(hasReached(20), 60'000);
        QCOMPARE(right->shown()->number, left->shown()->number);
        QVERIFY(right->shown()->pairs == left->shown()->pairs);
        QVERIFY(right->shown()->counts.overlapTests > left->shown()->counts.overlapTests);
        auto& slider = dynamic_cast<QSlider&>(user.widget("Frame compared"));
        user.clickOn(slider, QPoint(3, slider.height() / 2));
        QTRY_VERIFY_WITH_TIMEOUT(!hasReached(slider.maximum()), 60'000);
        QCOMPARE(left->shown()->number, slider.value());
        QCOMPARE(right->shown()->number, slider.value());
        QCOMPARE(user.level().setup.broadPhase.strategy, Strategy::Grid);
    }
};

BROADSCOPE_SUITE(SpeedTest)

}  // namespace broadscope::test

#include "speed_test.moc"
