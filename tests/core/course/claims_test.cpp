#include "core/course/lesson_file.h"
#include "core/inspectors/quadtree_snapshot.h"
#include "core/inspectors/tree_snapshot.h"
#include "core/shapes/narrow_phase.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Checks what the built-in lessons say against the engine's counters. The course's own test checks the ratios that a
/// learner sees on finishing a step.
class ClaimsTest : public QObject {
    Q_OBJECT

    /// Steps are counted from 1, as the learner sees them.
    static LessonStep stepOf(const std::string& lesson, std::size_t step)
    {
        return loadLesson(sourceFolder() / "resources/lessons" / (lesson + ".json"))->steps.at(step - 1);
    }

    static Level levelAt(const std::string& lesson, std::size_t step, const SettingOverrides& switches = {})
    {
        Level level = stepOf(lesson, step).startingLevel();
        switches.applyTo(level.setup);
        return level;
    }

    static std::vector<Count> series(const Level& level, Count WorkCounts::*counter, int frames)
    {
        Run run(level);
        std::vector<Count> values;
        while (std::ssize(values) < frames) values.push_back(run.step().counts.*counter);
        return values;
    }

    static Count longestRunAboveZero(const std::vector<Count>& values)
    {
        Count longest = 0;
        Count run = 0;
        for (const Count value : values) longest = std::max(longest, run = value > 0 ? run + 1 : 0);
        return longest;
    }

    /// Returns the boxes that a strategy compares in one frame, in any way.
    static Count workOf(const Level& level)
    {
        Run run(level);
        return run.step(5).counts.overlapTests + run.frame().counts.comparisons;
    }

private Q_SLOTS:
    void twoBallsAreACandidateButNoPair()
    {
        const Run run(levelAt("00-terms", 2));
        QCOMPARE(run.frame().candidates(), 1U);
        QVERIFY(run.frame().pairs.empty());
    }

    void whatIsSaidToStayTheSameDoes()
    {
        QCOMPARE(Run(levelAt("01-everything", 1)).step().counts.overlapTests, 10U * 9 / 2);
        const auto same = [](const std::string& lesson, const SettingOverrides& switches, Count WorkCounts::*counter) {
            return series(levelAt(lesson, 1), counter, 30) == series(levelAt(lesson, 1, switches), counter, 30);
        };
        QVERIFY(same("04-matrix", {.filters = {{&Filters::matrix, true}}}, &WorkCounts::pairsFound));
        QVERIFY(same("06-per-node", {.pcl = PclRung::PerNode}, &WorkCounts::overlapTests));
        QVERIFY(same("08-no-copy", {.pcl = PclRung::Linked}, &WorkCounts::overlapTests));
    }

    void thePoolsDoWhatTheirLessonsSay()
    {
        const auto after = [](const Level& level, int frames) { return Run(level).step(frames).pools.at(0).counts; };
        const Level pooled = levelAt("10-pool", 1, {.pooled = true});
        QCOMPARE(after(pooled, 600).created, after(pooled, 90).created);
        const Level growing = levelAt("10-pool", 2, {.whenFull = WhenFull::Grow});
        QCOMPARE(after(growing, 600).capacity, after(growing, 90).highWater);
        QVERIFY(10 * after(levelAt("10-pool", 3), 600).highWater < 200);

        Run stale(levelAt("11-stale-contacts", 2));
        stale.step(150);
        for (int frame = 0; frame < 200; ++frame) QCOMPARE(stale.step().pools.at(0).counts.live, 0U);

        QCOMPARE(after(levelAt("12-tunnelling", 1), 300).hit, 0U);
        Level thin = levelAt("12-tunnelling", 3, {.swept = {{"bullet", true}}});
        thin.objects.at(0).box.width = 0.01F;
        QCOMPARE(after(thin, 300).hit, after(thin, 300).fired);
    }

    void aPlainGridMissesPairsWithSmallNodesAndOursDoesNot()
    {
        Run truth(levelAt("05-grid", 3));
        Run ours(levelAt("05-grid", 3, {.cellSize = 8}));
        Run plain(levelAt("05-grid", 3, {.cellSize = 8, .faults = {{FaultKind::IgnoreSize, true}}}));
        QCOMPARE(ours.step(5).pairs.size(), truth.step(5).pairs.size());
        QVERIFY(plain.step(5).pairs.size() < truth.frame().pairs.size());
    }

    void withDirtyFlagsMostFramesBuildNoPcl()
    {
        const std::vector<Count> built =
            series(levelAt("07-dirty", 1, {.pcl = PclRung::Dirty}), &WorkCounts::pclRebuilds, 600);
        QVERIFY(std::ranges::count(built, 0U) > 400);
    }

    void rebuildsStayHighForASecondOnlyWithTheEdgeFault()
    {
        const Count faulty = longestRunAboveZero(series(levelAt("09-edge", 1), &WorkCounts::pclRebuilds, 900));
        QVERIFY(faulty > 50 && faulty < 70);
        Run fixed(levelAt("09-edge", 3, {.faults = {{FaultKind::EdgeRebuildStorm, false}}}));
        QCOMPARE(longestRunAboveZero(series(fixed.level(), &WorkCounts::pclRebuilds, 900)), 1U);
        QVERIFY(fixed.step(281).counts.dirtyNodes == 0 && fixed.object("ship").box.x > 448);
        QVERIFY(fixed.step().counts.dirtyNodes == 2 && fixed.object("ship").box.x < 0);
    }

    void eachRacedSceneSuitsTheStrategyThatTheLessonNames()
    {
        const auto work = [](std::size_t step, Strategy strategy) {
            return workOf(levelAt("13-strategies", step, {strategy}));
        };
        QVERIFY(4 * work(1, Strategy::Grid) < std::min(work(1, Strategy::Sweep), work(1, Strategy::Box2dTree)));
        QVERIFY(2 * work(2, Strategy::Sweep) < std::min(work(2, Strategy::Grid), work(2, Strategy::Box2dTree)));
        QVERIFY(series(levelAt("13-strategies", 2, {Strategy::Sweep}), &WorkCounts::comparisons, 3).back() < 250);
        const Count tree = work(3, Strategy::Box2dTree);
        QVERIFY(2 * tree < work(3, Strategy::Sweep));
        // The grid has no counter for the nodes that it searches, so those under the huge ships are worked out.
        Level level = levelAt("13-strategies", 3, {Strategy::Grid});
        for (const float size : {8.0F, 32.0F, 128.0F, 512.0F, 2048.0F}) {
            level.setup.broadPhase.cellSize = size;
            float nodes = 0;
            for (const LevelObject& object : level.objects)
                nodes += object.velocity != Vec2{}
                             ? std::min(4000.0F, object.box.width * object.box.height / (size * size))
                             : 0;
            QVERIFY(3 * tree < workOf(level) + static_cast<Count>(nodes));
        }
    }

    void theHashFilesEachRockInOneToFourCells()
    {
        for (const Count entries : series(levelAt("14-hash", 2), &WorkCounts::refiled, 60))
            QVERIFY(entries >= 40 && entries <= 160);
    }

    void theTreesHaveTheShapesThatTheQuestionsAssume()
    {
        const Run squares(levelAt("15-trees", 2));
        std::size_t deep = 0;
        for (const QuadtreeSnapshot::Node& node : squares.frame().snapshot.as<QuadtreeSnapshot>()->nodes) {
            if (node.depth != 4) continue;
            ++deep;
            QCOMPARE(node.box.width, 32);
            QVERIFY(overlaps(node.box, Box{300, 120, 100, 100}.grownBy(64)));
        }
        QVERIFY(deep > 0);
        const Run boxes(levelAt("15-trees", 3));
        const auto isBranch = [](const TreeSnapshot::Node& node) { return node.height > 0; };
        QCOMPARE(std::ranges::count_if(boxes.frame().snapshot.as<TreeSnapshot>()->nodes, isBranch), 11);
    }

    void onlyTheSlopeSeparatesTheCrateFromTheRamp()
    {
        const Run run(levelAt("16-axes", 1));
        QVERIFY(run.frame().candidates() == 1 && run.frame().pairs.empty());
    }

    void theRayPassesTheBallsBoxAndHitsTheCrate()
    {
        const Level level = levelAt("17-rays", 2);
        const auto hits = [&](const shapes::PlacedShape& shape) {
            return shapes::castRay(shape, level.find("gun")->box.centre(), level.find("target")->box.centre())
                .has_value();
        };
        QVERIFY(hits(shapes::PlacedShape(level.find("ball")->box)) && !hits(level.find("ball")->startShape()));
        QVERIFY(hits(level.find("crate")->startShape()));
    }

    void theFirstBudgetNeedsBothFilters()
    {
        const LessonStep step = stepOf("21-budget", 1);
        const auto isPossible = [&](const SettingOverrides& required) {
            return canBeMet(step.goal.budget.value_or(Budget()), step.startingLevel(), required);
        };
        QVERIFY(isPossible({Strategy::Grid}));
        for (bool Filters::*filter : {&Filters::active, &Filters::moving}) {
            // Nodes of one pixel make the fewest tests.
            const Level level =
                levelAt("21-budget", 1,
                        {.strategy = Strategy::Grid,
                         .cellSize = 1,
                         .filters = {{&Filters::active, true}, {&Filters::moving, true}, {filter, false}}});
            QVERIFY(std::ranges::max(series(level, &WorkCounts::overlapTests, 2)) >
                    step.goal.budget.value_or(Budget()).tests);
        }
    }
};

BROADSCOPE_SUITE(ClaimsTest)

}  // namespace broadscope::test

#include "claims_test.moc"
