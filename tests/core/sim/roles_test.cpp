#include "core/formats/native/level_writer.h"
#include "tests/support/shaped_level.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>

namespace broadscope::test {

/// Tries the player's settings, and what each role does with no reaction set up.
class RolesTest : public QObject {
    Q_OBJECT

    static constexpr float standingY = 418;
    static constexpr Inputs right{{.right = true}};
    static constexpr Inputs up{{.up = true}};
    static constexpr Inputs down{{.down = true}};

    /// Returns a level whose floor ends at x = 600. The player is 20 by 30, runs 3 px a step and jumps 80 px.
    static Level levelWith(const std::string& tuning, const std::string& objects = {})
    {
        QFETCH_GLOBAL(bool, bodies);
        return shapedLevelOf(
            "'world': {'bounds': [0, 0, 2000, 900], 'gravity': [0, 1200]}, 'types': [{'name': 'player', 'role': "
            "'player'}, {'name': 'ground', 'role': 'solid'}, {'name': 'ladder', 'role': 'ladder'}, {'name': 'spike', "
            "'role': 'hazard'}, {'name': 'coin', 'role': 'pickup'}, {'name': 'ledge', 'role': 'one-way'}], "
            "'interactions': [['player', 'ground'], ['player', 'ladder'], ['player', 'spike'], ['player', 'coin'], "
            "['player', 'ledge']], 'objects': [{'id': 'p', 'type': 'player', 'box': [100, 418, 20, 30], 'body': '" +
            std::string(bodies ? "dynamic" : "none") +
            "', 'behaviour': {'kind': 'platform-player', 'speed': 180, 'jump': 80" + tuning +
            "}}, {'id': 'floor', 'type': 'ground', 'box': [0, 448, 600, 32], 'body': '" + (bodies ? "static" : "none") +
            "'}" + objects + ']');
    }

    static Box player(const Run& run) { return run.object("p").box; }

    struct Jump {
        float height = 0;
        int framesToTop = 0;
    };

    /// Plays 120 frames, with the jump key down on those for which `isHeld` is true.
    template <typename IsHeld>
    static Jump jumpWith(const std::string& tuning, IsHeld isHeld)
    {
        Run run(levelWith(tuning));
        run.step(10);
        Jump jump;
        for (int frame = 1; frame <= 120; ++frame) {
            run.step(1, isHeld(frame) ? up : Inputs{});
            if (standingY - player(run).y > jump.height) jump = {standingY - player(run).y, frame};
        }
        return jump;
    }

    static bool isNear(float value, float wanted, float within) { return std::abs(value - wanted) <= within; }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("bodies");
        QTest::addRow("with bodies") << true;
        QTest::addRow("without bodies") << false;
    }

    void accelerationBuildsUpToTheRunningSpeed()
    {
        Run run(levelWith(", 'acceleration': 360"));
        run.step(10);
        run.step(30, right);
        QVERIFY(isNear(player(run).x, 145, 2));
        run.step(30, right);
        QVERIFY(isNear(player(run).x, 235, 2));
        run.step(60);
        QVERIFY(isNear(player(run).x, 280, 4));
    }

    void theTimeToTheTopKeepsTheHeight()
    {
        for (const int frames : {15, 45}) {
            const Jump jump =
                jumpWith(", 'timeToTop': " + std::to_string(frames / 60.0), [](int frame) { return frame < 10; });
            QVERIFY2(isNear(jump.height, 80, 6), std::to_string(jump.height).c_str());
            QVERIFY2(std::abs(jump.framesToTop - frames) <= 1, std::to_string(jump.framesToTop).c_str());
        }
    }

    void lettingGoShortensAJumpOnlyIfThatIsSet()
    {
        const auto tap = [](int frame) { return frame <= 3; };
        QVERIFY(jumpWith("", tap).height > 74);
        QVERIFY(jumpWith(", 'jumpRelease': 0.3", tap).height < 35);
        QVERIFY(jumpWith(", 'jumpRelease': 0.3", [](int frame) { return frame <= 30; }).height > 74);
    }

    void eachExtraJumpNeedsANewPress()
    {
        const auto thrice = [](int frame) { return frame <= 60 && frame % 20 < 10; };
        QVERIFY(jumpWith("", thrice).height < 85);
        QVERIFY(isNear(jumpWith(", 'extraJumps': 1", thrice).height, 155, 10));
        QVERIFY(jumpWith(", 'extraJumps': 1", [](int frame) { return frame <= 40; }).height < 85);
    }

    void withNoAirControlAJumpKeepsItsWay()
    {
        Run run(levelWith(", 'airControl': 0"));
        run.step(10);
        run.step(2, up);
        run.step(20, right);
        QVERIFY(isNear(player(run).x, 100, 0.1F));
    }

    void coyoteTimeAllowsALateJump()
    {
        for (const int coyote : {0, 12}) {
            Run run(levelWith(", 'coyoteFrames': " + std::to_string(coyote)));
            while (player(run).x < 600 + 8 * 3) run.step(1, right);
            run.step(15, up);
            QCOMPARE(player(run).y<standingY, coyote> 0);
        }
    }

    void aFallIsNoFasterThanItsLimit()
    {
        Run run(levelWith(", 'fallSpeed': 120"));
        while (player(run).y < 520) run.step(1, right);
        const float before = player(run).y;
        run.step(60);
        QVERIFY(isNear(player(run).y - before, 120, 1));
    }

    void aLadderIsClimbedStoodOnAndDescended()
    {
        Run run(levelWith("", ", {'id': 'l', 'type': 'ladder', 'box': [100, 200, 20, 248]}"));
        run.step(60, up);
        const float halfway = player(run).y;
        QVERIFY(halfway < standingY - 90);
        run.step(30);
        QVERIFY(isNear(player(run).y, halfway, 2));
        run.step(100, up);
        run.step(90);
        QVERIFY(isNear(player(run).bottom(), 200, 1.5F));
        run.step(200, down);
        QVERIFY(isNear(player(run).y, standingY, 1));
    }

    void aHazardAndAFallSendThePlayerBack()
    {
        for (const bool hasSpike : {true, false}) {
            Run run(levelWith("", hasSpike ? ", {'id': 's', 'type': 'spike', 'box': [300, 440, 16, 8]}" : ""));
            for (int frame = 0; frame < 400 && !run.frame().setbacks; ++frame) run.step(1, right);
            QVERIFY(run.frame().setbacks);
            QCOMPARE(run.frame().setbacks->back().cause, hasSpike ? Setback::Cause::Hazard : Setback::Cause::Fall);
            QCOMPARE(run.frame().setbacks->back().at.y > 900, !hasSpike);
            QVERIFY(isNear(player(run).x, 100, 3.1F));
        }
    }

    void aPickupIsTakenAndALedgeIsJumpedThrough()
    {
        Run run(levelWith("", ", {'id': 'c', 'type': 'coin', 'box': [104, 350, 8, 8]}, "
                              "{'id': 'l', 'type': 'ledge', 'box': [80, 390, 60, 8]}"));
        run.step(10);
        QVERIFY(run.object("c").active);
        run.step(10, up);
        run.step(60);
        QVERIFY(!run.object("c").active);
        QVERIFY(isNear(player(run).bottom(), 390, 1));
    }

    void aPatrolPassesAllItsPointsAndComesBackByThem()
    {
        Run run(shapedLevelOf("'objects': [{'id': 'p', 'type': 't', 'box': [0, 0, 8, 8], 'behaviour': "
                              "{'kind': 'patrol', 'speed': 60, 'via': [[60, 0], [60, 60]], 'to': [0, 60]}}]"));
        for (const Vec2 corner : {Vec2{60, 0}, {60, 60}, {0, 60}, {60, 60}, {60, 0}, {0, 0}, {60, 0}}) {
            run.step(60);
            QVERIFY(length(player(run).position() - corner) < 7);
        }
    }

    void theSettingsAreSavedAndMeanNothingInVersion1()
    {
        const Level level = levelWith(", 'acceleration': 1, 'timeToTop': 0.5, 'jumpRelease': 0.25, 'airControl': 0.5, "
                                      "'coyoteFrames': 7, 'extraJumps': 2, 'fallSpeed': 300");
        const Result<LoadedLevel> again = parseLevel(writeLevel(level), "saved.json");
        QVERIFY(again->level.objects[0].behaviour.tuning == (PlayerTuning{1, 0.5F, 0.25F, 0.5F, 7, 2, 300}));

        const Result<LoadedLevel> old =
            parseLevel(levelText("'objects': [{'id': 'p', 'type': 't', 'box': [0, 0, 8, 8], 'behaviour': "
                                 "{'kind': 'platform-player', 'extraJumps': 2}}]"),
                       "old.json");
        QVERIFY(old->level.objects[0].behaviour.tuning == PlayerTuning{});
        VERIFY_CONTAINS(old->notes.at(0).text(), "extraJumps");
    }
};

BROADSCOPE_SUITE(RolesTest)

}  // namespace broadscope::test

#include "roles_test.moc"
