#include "core/formats/native/frame_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class SimulationTest : public QObject {
    Q_OBJECT

    static Inputs busyHands(FrameNumber frame)
    {
        return {{.left = frame % 200 > 120, .right = frame % 200 < 100, .up = frame % 50 < 5, .fire = frame % 30 < 20}};
    }

    /// What happened on each frame, without the work that it took.
    static std::vector<std::string> outcomeOf(const Level& level, int frames)
    {
        Run run(level);
        std::vector<std::string> outcome;
        for (int i = 0; i < frames; ++i) {
            const Frame& frame = run.step(1, busyHands(i));
            double sum = 0;
            for (const FrameObject& object : frame.objects)
                sum += object.active ? object.box.x + 3.0 * object.box.y : 0;
            outcome.push_back(run.pairs() + '|' + run.ended() + '|' + std::to_string(sum));
        }
        return outcome;
    }

    static Edit editOf(const Run& run, const std::string& id, const std::function<void(LevelObject&)>& change)
    {
        LevelObject object = *run.level().find(id);
        change(object);
        Edit edit;
        edit.put(object);
        return edit;
    }

private Q_SLOTS:
    void theSameRunTwiceGivesTheSameFrames()
    {
        for (const char* name : {"platform-shooter", "asteroid-field", "bullet-storm"}) {
            Run first(demo(name));
            Run second(demo(name));
            for (int i = 0; i < 300; ++i)
                QCOMPARE(writeFrameLine(first.step(1, busyHands(i))), writeFrameLine(second.step(1, busyHands(i))));
            QVERIFY(first.pool().fired > 0);
        }
    }

    void noSwitchChangesTheOutcome()
    {
        for (const char* name : {"platform-shooter", "asteroid-field"}) {
            Level level = demo(name);
            const std::vector<std::string> expected = outcomeOf(level, 400);
            std::vector<BroadPhaseSettings> others = everyStrategy();
            others.push_back({.cellSize = 5, .filters = {.activeFirst = false}});
            others.push_back({.cellSize = 300, .filters = {false, false, false, false}});
            for (const BroadPhaseSettings& settings : others) {
                level.setup.broadPhase = settings;
                QVERIFY2(outcomeOf(level, 400) == expected, describe(settings).c_str());
            }
        }
    }

    void theContractsLineOfOutput()
    {
        Run run(levelOf(R"('interactions': [['player', 'coin']], 'objects': [
            {'id': 'hero', 'type': 'player', 'box': [10, 10, 16, 24], 'velocity': [120, 0]}, {'id': 'c1', 'type': 'coin', 'box': [29, 20, 8, 8]}],
            'weapons': [{'id': 'gun', 'type': 'bullet', 'at': [20, 200]}])"));
        QCOMPARE(
            writeFrameLine(run.step(3)),
            R"({"frame": 3, "pairs": [["c1", "hero"]], "begin": [], "end": [], "stats": {"active": 3, "moving": 2, "overlapTests": 1, )"
            R"("dirtyNodes": 0, "pclRebuilds": 0, "pclHits": 1, "objectsCopied": 0, "visited": 3, "curious": 1, "comparisons": 0, "refiled": 0, )"
            R"("candidates": 1, "shapeTests": 0}, "pools": {"gun": )"
            R"({"capacity": 32, "live": 1, "highWater": 1, "fired": 1, "refused": 0, "hit": 0, "offscreen": 0, "expired": 0, )"
            R"("created": 32, "recycled": 0}}})");
    }

    void anEditWhilePausedShowsAtOnceAndTakesNoTime()
    {
        Run run(levelOf(R"('interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': [10, 10, 8, 8]},
            {'id': 'b', 'type': 't', 'box': [100, 10, 8, 8]}, {'id': 'c', 'type': 't', 'box': [300, 300, 8, 8], 'velocity': [60, 0]}])"));
        run.step(5);
        run.simulation().apply(editOf(run, "a", [](LevelObject& object) { object.box.x = 96; }));
        run.simulation().retest();
        QCOMPARE(run.frame().number, 5);
        QCOMPARE(run.begun(), "a+b");
        QCOMPARE(run.frame().counts.dirtyNodes, 2U);
        QCOMPARE(run.frame().grid->find({1, 0})->pcl.status, PclStatus::Rebuilt);
        QCOMPARE(run.frame().grid->find({4, 4})->pcl.builtAt, 0);
        QCOMPARE(run.object("c").box.x, 305);
    }

    void anEditLeavesTheRestOfPlayAlone()
    {
        Run run(levelOf("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 8, 8], 'velocity': [60, 0]}]"));
        run.step(10);
        run.simulation().apply(editOf(run, "a", [](LevelObject& object) {
            object.id = "renamed";
            object.box.width = 20;
        }));
        run.step();
        QCOMPARE(run.object("renamed").box, (Box{11, 0, 20, 8}));
    }

    void aDeletedObjectsPairsEndUnderItsName()
    {
        Run run(levelOf(
            R"('interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 8, 8], 'body': 'static'},
            {'id': 'b', 'type': 't', 'box': [4, 4, 8, 8]}])"));
        Edit edit;
        edit.remove(run.level().find("a")->key);
        edit.put({.key = keyAt(9), .id = "c", .box = {0, 0, 8, 8}});
        run.simulation().apply(edit);
        run.step();
        QCOMPARE(run.ended() + '|' + run.begun(), "a+b|b+c");
        QVERIFY(run.frame().bodies.empty());
    }

    void aHeldObjectStaysUnderThePointer()
    {
        Run run(levelOf("'world': {'gravity': [0, 900]}, 'objects': [{'id': 'a', 'type': 't', 'box': [5, 5, 8, 8], "
                        "'body': 'dynamic'}]"));
        run.step(30, {{}, {run.level().objects[0].key}});
        QCOMPARE(run.object("a").box.y, 5);
        run.step();
        QVERIFY(run.object("a").box.y > 5 && run.object("a").box.y < 6);
    }

    void aWeaponEditKeepsBulletsWhereItCanAndNeverRepeatsAnId()
    {
        Run run(levelOf("'weapons': [{'id': 'gun', 'type': 'b', 'every': 2, 'velocity': [60, 0]}]"));
        run.step(6);
        Edit edit{.setup = run.level().setup};
        edit.setup->weapons[0].pool.lifetime = 100;
        run.simulation().apply(edit);
        QCOMPARE(run.step(2).pools[0].counts.live, 4U);
        edit.setup->weapons[0].pool.capacity = 5;
        run.simulation().apply(edit);
        QCOMPARE(run.step(2).pools[0].counts.live, 1U);
        QVERIFY(run.object("gun#5").active);
    }
};

BROADSCOPE_SUITE(SimulationTest)

}  // namespace broadscope::test

#include "simulation_test.moc"
