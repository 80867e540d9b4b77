#include "core/shapes/narrow_phase.h"
#include "tests/support/shaped_level.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace broadscope::test {

class ShapedBodiesTest : public QObject {
    Q_OBJECT

    static constexpr const char* flat = "'box': [0, 200, 640, 20], 'body': 'static'";
    static constexpr const char* slope = "'shape': {'polygon': [[0, 150], [640, 400], [0, 400]]}, 'body': 'static'";

    /// Returns a level with gravity, the dynamic body `a` in slot 0, and the object `b` in slot 1.
    static Level drop(const std::string& a, const std::string& b)
    {
        return shapedLevelOf("'world': {'gravity': [0, 1000]}, 'interactions': [['prop', 'ground']], 'objects': ["
                             "{'id': 'a', 'type': 'prop', 'body': 'dynamic', " +
                             a + "}, {'id': 'b', 'type': 'ground', " + b + "}]");
    }

    static shapes::Pose poseOf(const Run& run, Slot slot = 0) { return run.frame().poses.at(slot).now; }

    static float depthIn(const Run& run)
    {
        return shapes::nearestApproach(run.frame().placedShapeIn(0), run.frame().placedShapeIn(1)).depth;
    }

private Q_SLOTS:
    void everyShapeComesToRestAsAPairWithEveryFloor()
    {
        for (const std::string shape :
             {"{'circle': 10}", "{'rect': [30, 16]}", "{'rect': [30, 16], 'radius': 4}",
              "{'capsule': [[-12, 0], [12, 0]], 'radius': 6}", "{'polygon': [[-15, 10], [0, -12], [15, 10]]}",
              "{'polygon': [[-20, 10], [-20, -10], [20, -10], [20, 10], [10, 10], [0, 0], [-10, 10]]}",
              "[{'rect': [40, 6]}, {'circle': 5, 'centre': [-14, 8]}, {'circle': 5, 'centre': [14, 8]}]"}) {
            for (const std::string floor :
                 {flat, "'at': [320, 210], 'shape': {'rect': [640, 20]}, 'body': 'static'",
                  "'shape': {'chain': [[0, 200], [97, 200], [640, 200]]}, 'body': 'static'"}) {
                Run run(drop("'at': [100, 100], 'shape': " + shape, floor));
                run.step(240);
                const std::string name = fmt::format("{} on {}, {} deep", shape, floor, depthIn(run));
                QVERIFY2(run.pairs() == "a+b" && depthIn(run) < 1, name.c_str());
                QVERIFY2(run.frame().counts.moving == 0 && !run.frame().bodies.back().awake, name.c_str());
            }
        }
    }

    void aChainAndAPlainBoxComeToRestOnAChain()
    {
        for (const std::string form :
             {"'at': [100, 100], 'shape': {'chain': [[-15, 10], [0, -12], [15, 10]]}", "'box': [85, 90, 30, 20]"}) {
            Run run(drop(form, "'shape': {'chain': [[0, 200], [97, 200], [640, 200]]}, 'body': 'static'"));
            run.step(240);
            QVERIFY2(std::abs(depthIn(run)) < 1 && run.frame().counts.moving == 0, form.c_str());
        }
    }

    void aBallRollsDownASlope()
    {
        Run run(drop("'at': [100, 178], 'shape': {'circle': 10}", slope));
        run.step(40);
        const shapes::Pose before = poseOf(run);
        run.step();
        const float rolled = std::remainder(poseOf(run).angle - before.angle, 360.0F) * std::numbers::pi_v<float> / 18;
        QVERIFY(rolled > 2);
        QVERIFY(std::abs(length(poseOf(run).at - before.at) - rolled) < 0.1F);
        QVERIFY(std::abs(depthIn(run)) < 1);
    }

    void aTiltedCrateFallsFlatButAPlayerDoesNotTurn()
    {
        const std::string tilted = "'at': [100, 100], 'angle': 20, 'shape': {'rect': [30, 30]}";
        Run crate(drop(tilted, flat));
        crate.step(180);
        QVERIFY(std::abs(std::remainder(poseOf(crate).angle, 90.0F)) < 1);
        for (const std::string kind : {"platform-player", "top-down-player"}) {
            Run player(drop(fmt::format("{}, 'spin': 90, 'behaviour': '{}'", tilted, kind), slope));
            player.step(120, {{.right = true, .down = true}});
            QCOMPARE(poseOf(player).angle, 20);
        }
    }

    void aBallFallsIntoTheHollowOfAConcavePolygon()
    {
        Run run(drop("'at': [100, 100], 'shape': {'circle': 10}",
                     "'shape': {'polygon': [[50, 150], [70, 150], [70, 280], [130, 280], [130, 150], [150, 150], "
                     "[150, 300], [50, 300]]}, 'body': 'static'"));
        run.step(120);
        QVERIFY(length(poseOf(run).at - Vec2{100, 270}) < 1);
    }

    void aSpinningPaddleKeepsItsPlaceAndThrowsABall()
    {
        Run run(drop("'at': [240, 185], 'shape': {'circle': 10}",
                     "'at': [200, 200], 'shape': {'rect': [120, 10]}, 'spin': -360, 'body': 'kinematic'"));
        run.step(10);
        QVERIFY(poseOf(run).at.y < 160);
        run.step(605);
        QCOMPARE(poseOf(run, 1).at, (Vec2{200, 200}));
        QVERIFY(std::abs(std::remainder(poseOf(run, 1).angle + 90, 360.0F)) < 0.1F);
    }

    void oddShapesDoNotStopBox2d()
    {
        for (const std::string shape :
             {"{'circle': 0}", "{'rect': [0, 0]}", "{'rect': [40, 0]}", "{'rect': [0.01, 0.01], 'radius': 3}",
              "{'capsule': [[0, 0], [0, 0]], 'radius': 4}", "{'polygon': [[0, 0], [80, 0], [40, 0.01]]}",
              "{'circle': 1, 'centre': [90000, 0]}", "{'chain': [[0, 0], [0, 0], [9, 0]], 'loop': true}"}) {
            Run run(drop("'at': [100, 100], 'spin': 30, 'shape': " + shape, flat));
            run.step(15);
            QVERIFY2(run.object("a").box.bottom() > 125, shape.c_str());
            run.step(60);
            QVERIFY2(std::isfinite(run.object("a").box.y), shape.c_str());
        }
    }

    void aRoundBulletMissesTheCornerThatASquareOneHits()
    {
        for (const std::string body : {"none", "dynamic"}) {
            for (const bool round : {true, false}) {
                // The bullet's middle passes 12 px from the wall's corner at (200, 200).
                Run run(shapedLevelOf(
                    "'types': [{'name': 'b', 'swept': true}, {'name': 'wall'}], 'interactions': [['b', 'wall']], "
                    "'objects': [{'id': 'w', 'type': 'wall', 'box': [200, 200, 50, 50], 'body': 'static'}], "
                    "'weapons': [{'id': 'gun', 'type': 'b', 'at': [100, 283], 'velocity': [600, -600], 'shots': 1, "
                    "'stopsOn': ['wall'], 'body': '" +
                    body + "', 'shape': " + (round ? "{'circle': 10}" : "{'rect': [20, 20]}") + "}]"));
                run.step(60);
                QCOMPARE(run.pool().hit, round ? 0U : 1U);
                QCOMPARE(run.pool().live, 0U);
            }
        }
    }

    void aRoundBulletNeverHitsItsOwnerButHitsAnotherOfItsType()
    {
        for (const std::string rules : {"", "'reactions': [{'between': ['b', 'enemy'], 'do': 'deactivate-both'}], "}) {
            for (const BodyKind body : {BodyKind::None, BodyKind::Dynamic}) {
                // The pool has one slot, so later shots reuse the first one's body.
                Level level = shapedLevelOf(
                    rules + "'interactions': [['b', 'enemy']], 'objects': ["
                            "{'id': 'armed', 'type': 'enemy', 'at': [50, 50], 'shape': {'circle': 30}}, "
                            "{'id': 'other', 'type': 'enemy', 'at': [200, 50], 'shape': {'circle': 20}}], "
                            "'weapons': [{'id': 'gun', 'type': 'b', 'owner': 'armed', 'at': [-40, 0], 'every': 25, "
                            "'capacity': 1, 'shape': {'circle': 3}, 'stopsOn': ['enemy']}]");
                level.objects[0].body = level.objects[1].body = level.setup.weapons[0].body = body;
                Run run(level);
                run.step(35);
                QCOMPARE(run.pool().hit, 1U);
                QCOMPARE(run.pool().live, 1U);
                QVERIFY(run.object("armed").active);
                QCOMPARE(poseOf(run).at, (Vec2{50, 50}));
            }
        }
    }
};

BROADSCOPE_SUITE(ShapedBodiesTest)

}  // namespace broadscope::test

#include "shaped_bodies_test.moc"
