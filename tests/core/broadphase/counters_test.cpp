#include "core/broadphase/grid/grid.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Each figure here was worked out by hand from the scene.
class CountersTest : public QObject {
    Q_OBJECT

    /// Two slow movers share node (0, 0). One still object is next door, one far off, and one inactive.
    static Level scene(PclRung rung)
    {
        Level level = levelOf(R"('interactions': [['t', 't']], 'broadphase': {'cellSize': 100}, 'objects': [
            {'id': 'a', 'type': 't', 'box': [10, 10, 4, 4], 'velocity': [60, 0]},
            {'id': 'b', 'type': 't', 'box': [10, 30, 4, 4], 'velocity': [60, 0]},
            {'id': 'near', 'type': 't', 'box': [150, 50, 4, 4]},
            {'id': 'far', 'type': 't', 'box': [950, 50, 4, 4]},
            {'id': 'off', 'type': 't', 'box': [50, 50, 4, 4], 'active': false}])");
        level.setup.broadPhase.pcl = rung;
        return level;
    }

    static std::string pclWork(const Frame& frame)
    {
        return std::to_string(frame.counts.pclRebuilds) + " rebuilt, " + std::to_string(frame.counts.pclHits) +
               " hit, " + std::to_string(frame.counts.objectsCopied) + " copied";
    }

private Q_SLOTS:
    void eachRungSavesWhatItClaims_data()
    {
        QTest::addColumn<QString>("quiet");
        QTest::addColumn<QString>("afterANeighbourLeaves");
        QTest::newRow("uncached") << "2 rebuilt, 0 hit, 12 copied"
                                  << "2 rebuilt, 0 hit, 8 copied";
        QTest::newRow("per-node") << "1 rebuilt, 1 hit, 6 copied"
                                  << "1 rebuilt, 1 hit, 4 copied";
        QTest::newRow("dirty") << "0 rebuilt, 2 hit, 0 copied"
                               << "1 rebuilt, 1 hit, 4 copied";
        QTest::newRow("no-copy") << "0 rebuilt, 2 hit, 0 copied"
                                 << "1 rebuilt, 1 hit, 2 copied";
        QTest::newRow("linked") << "0 rebuilt, 2 hit, 0 copied"
                                << "1 rebuilt, 1 hit, 0 copied";
    }

    void eachRungSavesWhatItClaims()
    {
        QFETCH(QString, quiet);
        QFETCH(QString, afterANeighbourLeaves);
        Level level = scene(fromName<PclRung>(QTest::currentDataTag()).value());
        level.setup.script.push_back({2, ScriptStep::SetActive{level.find("near")->key, false}, {}});
        Run run(level);
        QCOMPARE(pclWork(run.step()), quiet.toStdString());
        QCOMPARE(run.frame().counts.dirtyNodes, 0U);
        QCOMPARE(run.frame().counts.overlapTests, 3U);
        QCOMPARE(pclWork(run.step()), afterANeighbourLeaves.toStdString());
        QCOMPARE(run.frame().counts.dirtyNodes, 1U);
    }

    void eachFilterSavesWhatItClaims()
    {
        const auto countsWith = [](Filters filters) {
            Level level = scene(PclRung::NoCopy);
            level.setup.broadPhase = {.strategy = Strategy::Brute, .filters = filters};
            return Run(level).step().counts;
        };
        QCOMPARE(countsWith({}).overlapTests, 5U);
        QCOMPARE(countsWith({}).visited, 4U);
        QCOMPARE(countsWith({.activeFirst = false}).overlapTests, 5U);
        QCOMPARE(countsWith({.activeFirst = false}).visited, 5U);
        QCOMPARE(countsWith({.active = false}).overlapTests, 7U);
        QCOMPARE(countsWith({.moving = false}).overlapTests, 6U);
        QCOMPARE(countsWith({false, false, false, false}).overlapTests, 10U);
    }

    void aPclIsRebuiltOnlyWhenAskedFor()
    {
        Level level = scene(PclRung::NoCopy);
        level.add({.id = "visitor", .box = {850, 50, 4, 4}});
        level.setup.script.push_back({3, ScriptStep::SetActive{level.find("visitor")->key, false}, {}});
        Run run(level);
        QCOMPARE(run.step(2).grid->find({9, 0})->pcl.status, PclStatus::Idle);
        QCOMPARE(run.step().grid->find({9, 0})->pcl.status, PclStatus::Stale);
        QCOMPARE(run.frame().counts.pclRebuilds, 0U);
        QCOMPARE(run.frame().grid->find({0, 0})->pcl.status, PclStatus::Hit);
        QCOMPARE(run.frame().grid->find({0, 0})->pcl.builtAt, 0);
        QCOMPARE(run.frame().grid->cachedPcl(*run.frame().grid->find({0, 0})).size(), 3U);
    }

    void leavingTheBoundsOrWrappingDirtiesTwoNodesOnce()
    {
        for (const std::string edges : {"open", "wrap"}) {
            Run run(levelOf("'world': {'bounds': [0, 0, 256, 256], 'edges': '" + edges +
                            R"('}, 'interactions': [['t', 't']],
                'objects': [{'id': 'a', 'type': 't', 'box': [244, 10, 4, 4], 'velocity': [60, 0]}])"));
            for (int frame = 1; frame < 60; ++frame) {
                QCOMPARE(run.step().counts.dirtyNodes, frame == 10 ? 2U : 0U);
                QCOMPARE(run.frame().counts.pclRebuilds, frame == 10 ? 1U : 0U);
            }
        }
    }

    void nodesThatEmptyAreDropped()
    {
        Run run(levelOf("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 4, 4], 'velocity': [6000, 0]}]"));
        run.step(500);
        const auto& grid = dynamic_cast<const Grid&>(run.simulation().state().world.broadPhase());
        QCOMPARE(grid.nodes().indexLimit(), 2U);
    }

    void theCellsOfTheMatrixAccountForEveryTest()
    {
        Run run(demo("platform-shooter"));
        for (int i = 0; i < 100; ++i) {
            const Frame& frame = run.step();
            QCOMPARE(std::accumulate(frame.cellTests.begin(), frame.cellTests.end(), Count{0}),
                     frame.counts.overlapTests);
        }
    }
};

BROADSCOPE_SUITE(CountersTest)

}  // namespace broadscope::test

#include "counters_test.moc"
