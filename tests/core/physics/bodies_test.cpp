#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class BodiesTest : public QObject {
    Q_OBJECT

    static Level crateOverFloor(const std::string& more = "")
    {
        return levelOf(more + R"('world': {'gravity': [0, 1000]}, 'interactions': [['crate', 'floor']], 'objects': [
            {'id': 'c', 'type': 'crate', 'box': [100, 100, 20, 20], 'body': 'dynamic'},
            {'id': 'f', 'type': 'floor', 'box': [0, 200, 640, 20], 'body': 'static'}])");
    }

private Q_SLOTS:
    void aBodyAtRestOnAnotherIsAPairAndCostsNothing()
    {
        Run run(crateOverFloor());
        run.step(30);
        for (int i = 0; i < 200; ++i) {
            run.step();
            QCOMPARE(run.pairs() + run.begun(), "c+f");
        }
        QVERIFY(std::abs(run.object("c").box.bottom() - 200) < 1);
        QCOMPARE(run.object("c").box.x, 100);
        QCOMPARE(run.frame().counts.moving, 0U);
    }

    void aBodyThatStartsExactlyOnItsFloorSettlesIntoAPair()
    {
        for (int height = 8; height < 40; ++height) {
            Level level = crateOverFloor();
            level.objects[0].box = {100, 200 - static_cast<float>(height), 24, static_cast<float>(height)};
            Run run(level);
            run.step(10);
            QCOMPARE(run.pairs(), "c+f");
        }
    }

    void aSleepingBodyFallsWhenItsFloorGoes_data()
    {
        QTest::addColumn<QString>("step");
        QTest::newRow("matrix") << "'interact': ['crate', 'floor'], 'on': false";
        QTest::newRow("deactivated") << "'deactivate': 'f'";
        QTest::newRow("moved") << "'move': 'f', 'to': [300, 200]";
    }

    void aSleepingBodyFallsWhenItsFloorGoes()
    {
        QFETCH(QString, step);
        Run run(crateOverFloor("'script': [{'frame': 200, " + step.toStdString() + "}],"));
        run.step(240);
        QVERIFY(run.object("c").box.y > 300);
    }

    void aCellSwitchedOnInPlayBecomesSolid()
    {
        Level level = crateOverFloor("'script': [{'frame': 23, 'interact': ['crate', 'floor']}],");
        level.setup.matrix = {};
        Run run(level);
        run.step(90);
        QVERIFY(std::abs(run.object("c").box.bottom() - 200) < 1);
    }

    void aReactionOtherThanBlockMakesBodiesPassable()
    {
        Run run(crateOverFloor("'reactions': [{'between': ['crate', 'floor'], 'do': 'report'}],"));
        run.step(60);
        QVERIFY(run.object("c").box.y > 300);
        QCOMPARE(run.tally("crate", "floor"), 1U);
    }

    void theMatrixFiltersMoreTypesThanBox2dHasBits()
    {
        Level level = levelOf("'world': {'gravity': [0, 1000]}");
        for (std::size_t i = 0; i < 40; ++i) {
            const TypeId type = level.setup.ensureType(std::to_string(i)).value();
            level.setup.matrix.set({typeAt(0), type}, i % 2 == 1);
            const Box box = i == 0 ? Box{0, 200, 2000, 20} : Box{static_cast<float>(i) * 30, 150, 20, 20};
            level.add({.id = std::to_string(i),
                       .type = type,
                       .box = box,
                       .body = i == 0 ? BodyKind::Static : BodyKind::Dynamic});
        }
        Run run(level);
        run.step(60);
        for (int i = 1; i < 40; ++i) QCOMPARE(run.object(std::to_string(i)).box.y < 200, i % 2 == 1);
    }

    void kinematicBodiesKeepTheirSpeedAndStaticOnesStay()
    {
        Run run(levelOf(R"('world': {'gravity': [0, 1000]}, 'objects': [
            {'id': 'k', 'type': 't', 'box': [0, 0, 10, 10], 'velocity': [120, 0], 'body': 'kinematic'},
            {'id': 's', 'type': 't', 'box': [0, 50, 10, 10], 'velocity': [120, 0], 'body': 'static'}])"));
        run.step(60);
        QVERIFY(length(run.object("k").box.position() - Vec2{120, 0}) < 0.01F);
        QCOMPARE(run.object("s").box.x, 0);
    }

    void bodiesWrapAndBounce()
    {
        for (const std::string edges : {"wrap", "bounce"}) {
            Run run(levelOf("'world': {'bounds': [0, 0, 100, 100], 'edges': '" + edges + R"('},
                'objects': [{'id': 'a', 'type': 't', 'box': [81, 40, 10, 10], 'velocity': [120, 0], 'body': 'dynamic'}])"));
            run.step(20);
            QVERIFY(std::abs(run.object("a").box.x - (edges == "wrap" ? 21.0F : 60.0F)) < 0.01F);
        }
    }

    void aFastBox2dBulletIsStoppedByAThinWall()
    {
        Run run(levelOf(
            R"('interactions': [['b', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': [250, 0, 2, 480], 'body': 'static'}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [0, 50], 'velocity': [6000, 0], 'shots': 1, 'stopsOn': ['wall']}])"));
        run.step(3);
        QCOMPARE(run.pairs(), "gun#1+w");
        QCOMPARE(run.pool().hit, 1U);
    }

    /// Two points never overlap, so this hit can only come through the contact list.
    void theContactListRetiresABulletThatIsInNoPair()
    {
        Run run(levelOf(
            R"('interactions': [['b', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': [55, 0, 0, 480], 'body': 'static'}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [0, 50], 'size': [0, 0], 'shots': 1, 'stopsOn': ['wall']}])"));
        run.step(20);
        QCOMPARE(run.tally("b", "wall"), 0U);
        QCOMPARE(run.pool().hit, 1U);
    }

    /// Debian builds Box2D with assertions on, and one that fails ends the program.
    void extremeBodiesTripNoAssertion()
    {
        constexpr std::array magnitudes{0.0F, 1e-6F, 0.5F, 16.0F, 40.0F, 3000.0F, 1e7F};
        for (unsigned seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const auto magnitude = [&] { return magnitudes[random.below(magnitudes.size())]; };
            const auto vector = [&] {
                return Vec2{magnitude() * random.between(-1, 1), magnitude() * random.between(-1, 1)};
            };
            Level level = levelOf("'types': [{'name': 't'}], 'interactions': [['t', 't']], 'weapons': [{'id': 'g', "
                                  "'type': 't', 'every': 2, 'stopsOn': ['t']}]");
            level.setup.gravity = vector();
            level.setup.space.edges = static_cast<Edges>(seed % 3);
            level.setup.weapons[0].velocity = vector();
            const Vec2 place = vector();
            for (int i = 0; i < 10; ++i) {
                level.add({.id = std::to_string(i),
                           .box = Box::at(random.chance(0.5F) ? place : vector(), {magnitude(), magnitude()}),
                           .velocity = vector(),
                           .body = static_cast<BodyKind>(random.below(4)),
                           .behaviour = {.kind = static_cast<BehaviourKind>(random.below(8)),
                                         .speed = magnitude(),
                                         .range = magnitude(),
                                         .jump = magnitude()}});
            }
            // With an outline in the level, players feel for slopes.
            if (seed % 2 == 1) level.objects[0].shape = {{{0, 1}, {1, 0}, {1, 1}}};
            Run run(level);
            for (const FrameObject& object : run.step(30, {{.right = true, .up = true}}).objects) {
                QVERIFY(std::isfinite(object.box.x) && std::isfinite(object.box.y));
            }
        }
    }
};

BROADSCOPE_SUITE(BodiesTest)

}  // namespace broadscope::test

#include "bodies_test.moc"
