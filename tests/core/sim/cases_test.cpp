#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Small scenes with known answers, each modelled on a kind of bug in real games. All run on every strategy and rung.
class CasesTest : public QObject {
    Q_OBJECT

    static Level tuned(Level level, float cellSize = 64)
    {
        QFETCH_GLOBAL(int, strategy);
        level.setup.broadPhase = everyStrategy().at(static_cast<std::size_t>(strategy));
        level.setup.broadPhase.cellSize = cellSize;
        return level;
    }

    /// Objects a and b, of one type that interacts with itself.
    static Level two(const std::string& a, const std::string& b, const std::string& more = "")
    {
        return levelOf(more + "'interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': " + a +
                       "}, {'id': 'b', 'type': 't', 'box': " + b + "}]");
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<int>("strategy");
        int index = 0;
        for (const BroadPhaseSettings& settings : everyStrategy()) QTest::newRow(describe(settings).c_str()) << index++;
    }

    void negativeCoordinates()
    {
        Run run(tuned(two("[-8, 2, 6, 6]", "[-6, 2, 5, 6]"), 10));
        QCOMPARE(run.pairs(), "a+b");
        if (const auto& grid = run.frame().grid) {
            QCOMPARE(grid->nodes.size(), 1U);
            QCOMPARE(grid->nodes[0].key, (NodeKey{-1, 0}));
            QCOMPARE(grid->nodes[0].members.size(), 2U);
        }
    }

    void outsideTheBounds()
    {
        QCOMPARE(Run(tuned(two("[700, 100, 20, 20]", "[710, 110, 20, 20]", "'world': {'bounds': [0, 0, 640, 480]},")))
                     .pairs(),
                 "a+b");
    }

    void largerThanANode()
    {
        QCOMPARE(Run(tuned(two("[0, 0, 127, 127]", "[2, 58, 4, 4]"), 30)).pairs(), "a+b");
        QCOMPARE(Run(tuned(two("[2, 58, 4, 4]", "[0, 0, 127, 127]"), 30)).pairs(), "a+b");
    }

    void diagonalNeighbours() { QCOMPARE(Run(tuned(two("[85, 85, 20, 20]", "[95, 95, 20, 20]"), 100)).pairs(), "a+b"); }

    void sharedNodes()
    {
        Run run(tuned(two("[120, 120, 16, 16], 'velocity': [60, 0]", "[110, 110, 30, 30], 'velocity': [0, 60]"), 16));
        QCOMPARE(run.step().counts.overlapTests, 1U);
        QCOMPARE(run.pairs(), "a+b");
    }

    void sharedEdge() { QCOMPARE(Run(tuned(two("[0, 0, 10, 10]", "[10, 0, 10, 10]"))).pairs(), ""); }

    void longJump()
    {
        Run run(tuned(
            two("[0, 0, 10, 10]", "[500, 500, 10, 10]", "'script': [{'frame': 1, 'move': 'a', 'to': [48000, 48000]}],"),
            48));
        run.step();
        QCOMPARE(run.object("a").box, (Box{48000, 48000, 10, 10}));
        QCOMPARE(run.frame().counts.dirtyNodes, run.frame().grid ? 2U : 0U);
        QCOMPARE(run.step().counts.dirtyNodes, 0U);
    }

    void hugeObject()
    {
        Run run(tuned(two("[0, 0, 100000, 100000], 'velocity': [60, 60]", "[500, 500, 1, 1]"), 1));
        run.step(3);
        QCOMPARE(run.pairs(), "a+b");
        if (run.frame().grid) QVERIFY(run.frame().grid->nodes.size() <= 1 + GridLayout::mostNodesPerObject);
    }

    void wrapSeam()
    {
        for (const float cellSize : {7.0F, 30.0F, 50.0F, 64.0F, 200.0F}) {
            Level level =
                tuned(two("[96, 40, 8, 8]", "[1, 42, 4, 4]", "'world': {'bounds': [0, 0, 100, 100], 'edges': 'wrap'},"),
                      cellSize);
            QCOMPARE(Run(level).pairs(), "a+b");
            level.setup.space.edges = Edges::Open;
            QCOMPARE(Run(level).pairs(), "");
        }
    }

    void twoFastMovers()
    {
        for (const bool swept : {false, true}) {
            Level level = tuned(two("[0, 0, 4, 4], 'velocity': [1200, 0]", "[22, 0, 4, 4], 'velocity': [-1200, 0]"), 4);
            level.setup.types[0].swept = swept;
            Run run(level);
            QCOMPARE(run.pairs(), "");
            run.step();
            QCOMPARE(run.pairs(), swept ? "a+b" : "");
            run.step();
            QCOMPARE(run.pairs(), "");
        }
    }

    void retiredTooEarly()
    {
        for (const std::string body : {"none", "dynamic"}) {
            Run run(
                tuned(levelOf(R"('view': [0, 0, 100, 100], 'types': [{'name': 'b', 'swept': true}, {'name': 'wall'}],
                'interactions': [['b', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': [96, 48, 3, 6]}],
                'weapons': [{'id': 'gun', 'type': 'b', 'at': [90, 50], 'size': [2, 2], 'velocity': [1200, 0],
                             'stopsOn': ['wall'], 'body': ')" +
                              body + "'}]")));
            run.step();
            QCOMPARE(run.pairs(), "gun#1+w");
            QCOMPARE(run.pool().hit, 1U);
            QCOMPARE(run.pool().offscreen, 0U);
        }
    }

    void reuseDoesNotStretchThePath()
    {
        Run run(tuned(levelOf(R"('view': [0, 0, 900, 100], 'types': [{'name': 'b', 'swept': true}, {'name': 'enemy'}],
            'interactions': [['b', 'enemy']], 'objects': [{'id': 'e', 'type': 'enemy', 'box': [400, 40, 20, 20]}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [10, 50], 'velocity': [300, 0], 'every': 1, 'capacity': 1, 'body': 'none'}])")));
        run.step(178);
        QCOMPARE(run.object("gun#1").box.x, 900);
        QCOMPARE(run.pool().offscreen, 1U);
        run.step();
        QCOMPARE(run.object("gun#2").box.x, 15);
        QCOMPARE(run.pairs(), "");
    }

    void twoWallsFreeOneSlot()
    {
        for (const std::string body : {"none", "dynamic"}) {
            Run run(tuned(levelOf(R"('interactions': [['b', 'wall']], 'objects': [
                {'id': 'w1', 'type': 'wall', 'box': [50, 0, 20, 50], 'body': 'static'},
                {'id': 'w2', 'type': 'wall', 'box': [50, 50, 20, 50], 'body': 'static'}],
                'weapons': [{'id': 'gun', 'type': 'b', 'at': [10, 46], 'size': [8, 8], 'velocity': [600, 0], 'every': 0,
                             'cooldown': 1, 'capacity': 2, 'stopsOn': ['wall'], 'body': ')" +
                                  body + "'}]")));
            const Inputs fire{{.fire = true}};
            run.step(1, fire);
            run.step(3);
            QCOMPARE(run.pairs(), "gun#1+w1 gun#1+w2");
            QCOMPARE(run.pool().hit, 1U);
            run.step(2, fire);
            QCOMPARE(run.pool().live, 2U);
            QVERIFY(run.frame().pools[0].places[0].live && run.frame().pools[0].places[1].live);
        }
    }

    void aReusedBulletForgetsItsContacts()
    {
        Run run(tuned(levelOf(R"('interactions': [['b', 'wall']],
            'objects': [{'id': 'w', 'type': 'wall', 'box': [205, 0, 16, 100], 'body': 'static'}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [0, 50], 'velocity': [600, 0], 'every': 1, 'capacity': 1, 'stopsOn': ['wall']}])")));
        std::vector<FrameNumber> hits;
        while (hits.size() < 3 && run.frame().number < 200) {
            if (run.step().pools[0].counts.hit > hits.size()) hits.push_back(run.frame().number);
        }
        QCOMPARE(hits, (std::vector<FrameNumber>{21, 42, 63}));
    }

    void everyBeginHasItsEnd()
    {
        Level level = tuned(two("[10, 10, 5, 5], 'active': false", "[0, 0, 50, 50]"));
        for (FrameNumber frame = 1; frame <= 200; ++frame) {
            level.setup.script.push_back({frame, ScriptStep::SetActive{level.objects[0].key, frame % 2 == 1}, {}});
        }
        Run run(level);
        for (int i = 0; i < 100; ++i) {
            run.step();
            QCOMPARE(run.begun() + '|' + run.ended(), "a+b|");
            run.step();
            QCOMPARE(run.begun() + '|' + run.ended(), "|a+b");
        }
    }

    void matrixEditAtRest()
    {
        Level level = tuned(two("[0, 0, 10, 10]", "[5, 5, 10, 10]", R"('script': [
            {'frame': 8, 'interact': ['t', 't'], 'on': false}, {'frame': 5, 'interact': ['t', 't'], 'on': true}],)"));
        level.setup.matrix = {};
        Run run(level);
        for (int frame = 0; frame < 12; ++frame, run.step()) {
            QCOMPARE(run.begun(), frame == 5 ? "a+b" : "");
            QCOMPARE(run.pairs(), frame >= 5 && frame < 8 ? "a+b" : "");
            QCOMPARE(run.ended(), frame == 8 ? "a+b" : "");
        }
    }

    void filteringComesBeforeTesting()
    {
        Level level = tuned(levelOf("'types': [{'name': 'dust'}]"));
        for (int i = 0; i < 30; ++i) level.add({.id = std::to_string(i), .box = {10, 10, 8, 8}, .velocity = {60, 0}});
        Run run(level);
        QCOMPARE(run.frame().counts.overlapTests, 0U);
        QCOMPARE(run.step().counts.overlapTests, 0U);
        QCOMPARE(run.frame().counts.moving, 30U);

        level.setup.broadPhase.filters.matrix = false;
        QCOMPARE(Run(level).step().counts.overlapTests, 30U * 29 / 2);
    }

    void stillFromTheStart()
    {
        Run run(tuned(two("[0, 0, 10, 10]", "[5, 5, 10, 10]")));
        QCOMPARE(run.begun(), "a+b");
        for (int i = 0; i < 5; ++i) {
            QCOMPARE(run.step().counts.overlapTests, 0U);
            QCOMPARE(run.pairs() + '|' + run.begun() + '|' + run.ended(), "a+b||");
        }
    }
};

BROADSCOPE_SUITE(CasesTest)

}  // namespace broadscope::test

#include "cases_test.moc"
