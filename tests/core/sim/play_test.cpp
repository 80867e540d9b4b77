#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Behaviours, reactions and weapons that ride: what a level does without code.
class PlayTest : public QObject {
    Q_OBJECT

    static bool near(float value, float wanted, float within = 0.05F) { return std::abs(value - wanted) <= within; }

    static Level one(const std::string& behaviour, const std::string& others = "", const std::string& rest = "")
    {
        return levelOf(rest + "'objects': [{'id': 'a', 'type': 't', 'box': [100, 100, 10, 10], 'behaviour': " +
                       behaviour + "}" + others + "]");
    }

    /// A player on a floor of forty separate tiles.
    static Level platformer(BodyKind body)
    {
        Level level = levelOf(R"('world': {'gravity': [0, 1200]}, 'types': [{'name': 'player'}, {'name': 'tile'}],
            'interactions': [['player', 'tile']], 'reactions': [{'between': ['player', 'tile'], 'do': 'block'}],
            'objects': [{'id': 'p', 'type': 'player', 'box': [20, 176, 14, 24], 'behaviour': {'kind': 'platform-player', 'speed': 113, 'jump': 80}}])");
        level.objects[0].body = body;
        for (int i = 0; i < 40; ++i) {
            level.add({.id = std::to_string(40 - i),
                       .type = typeAt(1),
                       .box = {static_cast<float>(i) * 16, 200, 16, 16},
                       .body = BodyKind::Static});
        }
        return level;
    }

private Q_SLOTS:
    void stillIgnoresItsVelocity()
    {
        Run run(one("'still', 'velocity': [60, 0]"));
        QCOMPARE(run.step(5).counts.moving, 0U);
    }

    void patrolGoesThereAndBack()
    {
        Run run(one("{'kind': 'patrol', 'speed': 120, 'to': [0, 40]}"));
        run.step(20);
        QVERIFY(near(run.object("a").box.y, 140));
        run.step(20);
        QVERIFY(near(run.object("a").box.y, 100));
        run.step(5);
        QVERIFY(near(run.object("a").box.y, 110));
    }

    void patrolTurnsAtAWall()
    {
        Run run(one("{'kind': 'patrol', 'speed': 60, 'to': [200, 0]}",
                    ", {'id': 'w', 'type': 'wall', 'box': [130, 0, 20, 300]}",
                    "'interactions': [['t', 'wall']], 'reactions': [{'between': ['t', 'wall'], 'do': 'block'}],"));
        run.step(36);
        QVERIFY(near(run.object("a").box.x, 105, 1.5F));
    }

    void wanderStaysNearHome()
    {
        Run run(one("{'kind': 'wander', 'speed': 120, 'range': 50}"));
        float furthest = 0;
        for (int i = 0; i < 2000; ++i) {
            run.step();
            furthest = std::max(furthest, length(run.object("a").box.position() - Vec2{100, 100}));
        }
        QVERIFY(furthest > 40 && furthest < 56);
    }

    void chaseFollowsWhatItCanSee()
    {
        const std::string player =
            ", {'id': 'p', 'type': 't', 'box': [100, 300, 10, 10], 'behaviour': 'top-down-player'}";
        Run seeing(one("{'kind': 'chase', 'speed': 60, 'range': 500}", player));
        seeing.step(50);
        QVERIFY(near(seeing.object("a").box.y, 150));
        Run blind(one("{'kind': 'chase', 'speed': 60, 'range': 150}", player));
        QCOMPARE(blind.step(5).counts.moving, 0U);
        Run told(one("{'kind': 'chase', 'speed': 60, 'range': 500, 'target': 'x'}",
                     player + ", {'id': 'x', 'type': 't', 'box': [0, 100, 10, 10]}"));
        told.step(50);
        QVERIFY(near(told.object("a").box.x, 50));
    }

    void orbitKeepsItsRadius()
    {
        Run run(one("{'kind': 'orbit', 'speed': 100, 'range': 40}"));
        float leftmost = 100;
        for (int i = 0; i < 400; ++i) {
            run.step();
            QVERIFY(near(length(run.object("a").box.position() - Vec2{60, 100}), 40));
            leftmost = std::min(leftmost, run.object("a").box.x);
        }
        QVERIFY(near(leftmost, 20, 0.1F));
    }

    void aTopDownPlayerIsNoFasterDiagonally()
    {
        Run run(one("{'kind': 'top-down-player', 'speed': 60}", "", "'world': {'gravity': [0, 900]},"));
        run.step(50, {{.left = true, .up = true}});
        QVERIFY(near(length(run.object("a").box.position() - Vec2{100, 100}), 50));
    }

    void aPlatformPlayerRunsOverSeamsAndJumpsItsHeight()
    {
        for (const BodyKind body : {BodyKind::Dynamic, BodyKind::None}) {
            Run run(platformer(body));
            run.step(20);
            run.step(240, {{.right = true}});
            QVERIFY(near(run.object("p").box.x, 20 + 4 * 113, 0.5F));
            float highest = 200;
            for (int i = 0; i < 60; ++i) {
                // Pressed again in mid-air, which must do nothing.
                run.step(1, {{.up = i == 0 || i == 15}});
                highest = std::min(highest, run.object("p").box.bottom());
            }
            QVERIFY2(near(highest, 120, 1.5F), qPrintable(QString::number(highest)));
            QVERIFY(near(run.object("p").box.bottom(), 200, 1));
        }
    }

    void aCoinIsCollectedOnceAndRespawns()
    {
        Run run(levelOf(
            R"('interactions': [['player', 'coin']], 'reactions': [{'between': ['coin', 'player'], 'do': 'deactivate-first', 'respawn': 30}],
            'objects': [{'id': 'p1', 'type': 'player', 'box': [0, 0, 10, 10], 'velocity': [600, 0]},
                        {'id': 'p2', 'type': 'player', 'box': [0, 0, 10, 10], 'velocity': [600, 0]},
                        {'id': 'c', 'type': 'coin', 'box': [25, 0, 10, 10]}])"));
        run.step(2);
        QCOMPARE(run.pairs(), "c+p1 c+p2");
        QVERIFY(run.object("c").active);
        QCOMPARE(run.tally("player", "coin"), 1U);
        run.step(29);
        QVERIFY(!run.object("c").active && run.object("p1").active);
        run.step();
        QVERIFY(run.object("c").active);
    }

    void aBulletShootsTheEnemyWithTheLowerId()
    {
        Run run(levelOf(
            R"('interactions': [['b', 'enemy']], 'reactions': [{'between': ['b', 'enemy'], 'do': 'deactivate-both'}],
            'objects': [{'id': 'z', 'type': 'enemy', 'box': [50, 0, 20, 20]}, {'id': 'y', 'type': 'enemy', 'box': [50, 0, 20, 20]}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [0, 5], 'shots': 1}])"));
        run.step(10);
        QVERIFY(run.object("z").active && !run.object("y").active);
        QCOMPARE(run.pool().hit, 1U);
    }

    void aBulletNeverHitsItsOwner()
    {
        const std::string reaction = "'reactions': [{'between': ['b', 'enemy'], 'do': 'deactivate-both'}],";
        for (const std::string& rules : {reaction, std::string()}) {
            for (const BodyKind body : {BodyKind::None, BodyKind::Dynamic}) {
                Level level = levelOf(rules + R"('interactions': [['b', 'enemy']],
                    'objects': [{'id': 'armed', 'type': 'enemy', 'box': [0, 0, 40, 20]}, {'id': 'other', 'type': 'enemy', 'box': [200, 0, 20, 20]}],
                    'weapons': [{'id': 'gun', 'type': 'b', 'owner': 'armed', 'at': [0, 0], 'shots': 1, 'stopsOn': ['enemy']}])");
                level.objects[0].body = level.objects[1].body = level.setup.weapons[0].body = body;
                Run run(level);
                run.step();
                QCOMPARE(run.pairs(), "armed+gun#1");
                run.step(10);
                QCOMPARE(run.pool().live, 1U);
                run.step(20);
                QCOMPARE(run.pool().hit, 1U);
                QVERIFY(run.object("armed").active && run.object("armed").box.x == 0);
                QCOMPARE(run.object("other").active, rules.empty());
            }
        }
    }

    void bounceReflectsOffWallsAndSwapsBetweenEquals()
    {
        const std::string rules =
            "'interactions': [['t', 't']], 'reactions': [{'between': ['t', 't'], 'do': 'bounce'}],";
        Run wall(one("'drift', 'velocity': [120, 60]", ", {'id': 'w', 'type': 't', 'box': [119, 0, 20, 300]}", rules));
        wall.step(15);
        QCOMPARE(wall.object("a").box.position(), (Vec2{89, 115}));
        QCOMPARE(wall.object("w").box.x, 119);
        Run equals(one("'drift', 'velocity': [120, 0]",
                       ", {'id': 'b', 'type': 't', 'box': [120, 100, 10, 10], 'velocity': [-60, 0]}", rules));
        equals.step(10);
        QCOMPARE(equals.object("a").box.x - equals.object("a").from.x, -1);
        QCOMPARE(equals.object("b").box.x - equals.object("b").from.x, 2);
    }

    void aSweptObjectIsBlockedByAWallThatItWouldJump()
    {
        Run run(one("'drift', 'velocity': [6000, 0]", ", {'id': 'w', 'type': 't', 'box': [150, 0, 2, 300]}",
                    "'types': [{'name': 't', 'swept': true}], 'interactions': [['t', 't']], 'reactions': [{'between': "
                    "['t', 't'], 'do': 'block'}],"));
        run.step(3);
        QCOMPARE(run.object("a").box.right(), 150);
    }

    void aRidingWeaponFiresTheWayItsOwnerFacesAndAnotherAimsAtIt()
    {
        Run run(one("{'kind': 'top-down-player', 'speed': 60}", "", R"('weapons': [
            {'id': 'gun', 'type': 'b', 'owner': 'a', 'aim': 'facing', 'every': 0, 'body': 'none'},
            {'id': 'turret', 'type': 'b', 'at': [103, 300], 'aim': 'player', 'body': 'none'}],)"));
        run.step(1, {{.left = true, .fire = true}});
        QCOMPARE(run.object("gun#1").box.position(), (Vec2{93, 103}));
        QCOMPARE(run.object("turret#1").box.position(), (Vec2{103, 290}));
    }

    void theViewFollowsItsObjectWithinTheWorld()
    {
        Run run(one("'drift', 'velocity': [600, 0]", "", "'view': [0, 0, 200, 100], 'viewFollows': 'a',"));
        QCOMPARE(run.step(10).view, (Box{105, 55, 200, 100}));
        QCOMPARE(run.step(40).view.right(), 640);
    }
};

BROADSCOPE_SUITE(PlayTest)

}  // namespace broadscope::test

#include "play_test.moc"
