#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class SlopesTest : public QObject {
    Q_OBJECT

    /// Says which of the player and the ground have Box2D bodies.
    struct Bodies {
        BodyKind player;
        BodyKind ground;
    };

    static constexpr std::array everyBodies{
        Bodies{BodyKind::None, BodyKind::None}, Bodies{BodyKind::None, BodyKind::Static},
        Bodies{BodyKind::Dynamic, BodyKind::Static}, Bodies{BodyKind::Dynamic, BodyKind::None}};
    static constexpr float floorY = 448;
    static constexpr Inputs right{{.right = true}};
    static constexpr Inputs left{{.left = true}};

    struct Ground {
        Box box;
        Shape shape;
    };

    /// A player, 20 px wide and running 3 px a step, stands at x = 100 on a floor with these things on it.
    static Level levelWith(Bodies bodies, std::vector<Ground> grounds)
    {
        Level level = levelOf(
            R"('world': {'bounds': [0, 0, 2000, 480], 'gravity': [0, 1200]}, 'types': [{'name': 'player'}, {'name': 'ground'}],
            'interactions': [['player', 'ground']], 'reactions': [{'between': ['player', 'ground'], 'do': 'block'}],
            'objects': [{'id': 'p', 'type': 'player', 'box': [100, 418, 20, 30], 'behaviour': {'kind': 'platform-player', 'speed': 180, 'jump': 80}}])");
        level.objects[0].body = bodies.player;
        grounds.push_back({{0, floorY, 2000, 32}});
        for (const Ground& ground : grounds) {
            LevelObject object{.id = "g" + std::to_string(level.objects.size()),
                               .type = typeAt(1),
                               .box = ground.box,
                               .body = bodies.ground};
            object.shape = ground.shape;
            level.add(object);
        }
        return level;
    }

    /// Returns four ways to build one hill. It rises from x = 200 to 440, is flat until 540, and falls until 780.
    static std::vector<std::vector<Ground>> hills(float height)
    {
        const Shape up{{{0, 1}, {1, 0}, {1, 1}}};
        const Shape down{{{0, 0}, {1, 1}, {0, 1}}};
        const float top = floorY - height;
        const std::vector<Vec2> profile{{0, 1}, {240.0F / 580, 0}, {340.0F / 580, 0}, {1, 1}};
        std::vector<Ground> tiles{{{440, top, 100, height}}};
        const float tile = height / 10;
        for (int row = 0; row < 10; ++row) {
            const float x = 200 + 24 * static_cast<float>(row);
            const float y = floorY - tile * static_cast<float>(row + 1);
            tiles.push_back({{x, y, 24, tile}, up});
            tiles.push_back({{956 - x, y, 24, tile}, down});
            tiles.push_back({{x + 24, y, 932 - 2 * x, tile}});
        }
        return {{{{200, top, 240, height}, up}, {{440, top, 100, height}}, {{540, top, 240, height}, down}},
                {{{200, top, 580, height}, {profile}}},
                {{{200, top, 580, height}, {profile, false}}},
                tiles};
    }

    /// Returns how far the bottom of a box is above such a hill.
    static float gapOverHill(const Box& box, float height)
    {
        return floorY - height * std::clamp(std::min(box.right() - 200, 780 - box.x) / 240, 0.0F, 1.0F) - box.bottom();
    }

    static QByteArray describe(const Run& run, Bodies bodies, float height)
    {
        const Box box = run.object("p").box;
        return QString("frame %1, %2 objects, bodies %3 and %4, height %5: at %6, %7 above the hill")
            .arg(run.frame().number)
            .arg(run.level().objects.size())
            .arg(nameOf(bodies.player).data(), nameOf(bodies.ground).data())
            .arg(double{height})
            .arg(double{box.x})
            .arg(double{gapOverHill(box, height)})
            .toUtf8();
    }

private Q_SLOTS:
    void aPlayerCrossesAHillBothWaysAtFullSpeedWithoutLeavingTheGround()
    {
        // The last height makes 50 degrees.
        for (const float height : {30.0F, 140.0F, 240.0F, 286.0F}) {
            for (const std::vector<Ground>& hill : hills(height)) {
                for (const Bodies bodies : everyBodies) {
                    Run run(levelWith(bodies, hill));
                    run.step(5);
                    for (int step = 0; step < 480; ++step) {
                        run.step(1, step < 240 ? right : left);
                        const Box box = run.object("p").box;
                        const auto wanted = static_cast<float>(100 + 3 * std::min(step + 1, 479 - step));
                        QVERIFY2(std::abs(gapOverHill(box, height)) < (bodies.player == BodyKind::None ? 0.5F : 4) &&
                                     std::abs(box.x - wanted) < 8,
                                 describe(run, bodies, height));
                    }
                }
            }
        }
    }

    void aPlayerStandsJumpsAndLandsOnASlope()
    {
        for (const std::vector<Ground>& hill : hills(240)) {
            for (const Bodies bodies : everyBodies) {
                Run run(levelWith(bodies, hill));
                run.step(65, right);
                run.step(2);
                const Box before = run.object("p").box;
                run.step(120);
                QVERIFY2(length(run.object("p").box.position() - before.position()) < 0.5F, describe(run, bodies, 240));
                float highest = before.y;
                for (int step = 0; step < 70; ++step) {
                    run.step(1, {{.up = step == 0}});
                    highest = std::min(highest, run.object("p").box.y);
                }
                QVERIFY2(std::abs(before.y - highest - 80) < 2, describe(run, bodies, 240));
                QVERIFY2(length(run.object("p").box.position() - before.position()) < 3, describe(run, bodies, 240));

                // It also lands on the run, and can jump again.
                for (int step = 0; step < 400; ++step) {
                    run.step(1, {{.right = true, .up = step % 45 == 0}});
                    QVERIFY2(gapOverHill(run.object("p").box, 240) > -8, describe(run, bodies, 240));
                }
                QVERIFY2(run.object("p").box.x > 1400, describe(run, bodies, 240));
            }
        }
    }

    void aSteeperSlopeIsAWall()
    {
        for (const std::vector<Ground>& hill : hills(400)) {
            for (const Bodies bodies : everyBodies) {
                Run run(levelWith(bodies, hill));
                run.step(90, right);
                QVERIFY2(std::abs(run.object("p").box.right() - 200) < 3, describe(run, bodies, 400));
            }
        }
    }

    void everyStrategyGivesTheSameWalk()
    {
        std::optional<Box> first;
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            Level level = levelWith(everyBodies[2], hills(140).back());
            level.setup.broadPhase = settings;
            Run run(level);
            run.step(70, right);
            QCOMPARE(run.object("p").box, first.value_or(run.object("p").box));
            first = run.object("p").box;
        }
        QVERIFY(first && first->x > 300);
    }

    void aPlayerRidesAMovingPlatform()
    {
        for (const Shape& shape : {Shape{}, Shape{{{0, 0.5F}, {1, 0}, {1, 1}, {0, 1}}}}) {
            for (const Bodies bodies :
                 {Bodies{BodyKind::None, BodyKind::Kinematic}, Bodies{BodyKind::Dynamic, BodyKind::Kinematic}}) {
                Level level = levelWith(bodies, {{{60, 300, 100, 20}, shape}});
                level.objects[0].box.y = 265;
                level.objects[1].velocity = {90, -40};
                Run run(level);
                run.step(30);
                const Vec2 seat = run.object("p").box.position() - run.object("g1").box.position();
                run.step(120);
                QVERIFY(length(run.object("p").box.position() - run.object("g1").box.position() - seat) < 1);
                const float before = run.object("p").box.y;
                run.step(12, {{.up = true}});
                QVERIFY(before - run.object("p").box.y > 50);
            }
        }
    }
};

BROADSCOPE_SUITE(SlopesTest)

}  // namespace broadscope::test

#include "slopes_test.moc"
