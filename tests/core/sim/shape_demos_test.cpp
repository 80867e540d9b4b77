#include "core/experiments/check_run.h"
#include "core/level/problems.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <cmath>
#include <map>
#include <utility>

namespace broadscope::test {

/// Plays the bundled demos that show true shapes.
class ShapeDemosTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theyHaveNoProblemAndNoFinding()
    {
        for (const char* name : {"pinball", "rolling-hills"}) {
            QVERIFY2(findProblems(demo(name)).empty(), name);
            const FindingLog log = checkRun(demo(name), 600);
            for (const Finding& finding : log.findings()) QFAIL(finding.message.c_str());
        }
    }

    void everyPinballStaysOnTheTableAndKeepsComingBack()
    {
        Run run(demo("pinball"));
        const TypeId ball = run.level().setup.findType("ball").value();
        std::map<Key, int> launches;
        std::map<Key, bool> wasActive;
        for (int frame = 0; frame < 3600; ++frame) {
            for (const FrameObject& object : run.step().objects) {
                if (object.type != ball) continue;
                QVERIFY(run.level().setup.space.bounds.contains(object.box.centre()));
                if (!std::exchange(wasActive[object.identity.key], object.active) && object.active)
                    ++launches[object.identity.key];
            }
        }
        QCOMPARE(launches.size(), 8U);
        for (const auto& entry : launches) QVERIFY(entry.second >= 3);
        QVERIFY(run.tally("ball", "bumper") > 50 && run.tally("ball", "paddle") > 20 && run.tally("ball", "star") > 10);
    }

    void theHeroJumpsThroughALedgeAndWalksOverTheHillsAndBack()
    {
        Run run(demo("rolling-hills"));
        run.step(12, {{.left = true}});
        run.step(10);
        run.step(1, {{.up = true}});
        run.step(70);
        QVERIFY(std::abs(run.object("hero").box.bottom() - run.object("ledge-3").box.y) < 1.5F);
        run.step(420, {{.right = true}});
        QVERIFY(run.object("hero").box.x > 1000 && run.object("hero").box.bottom() < 500);
        QVERIFY(run.tally("player", "coin") >= 6);
        run.step(420, {{.left = true}});
        QVERIFY(run.object("hero").box.x < 50);
    }
};

BROADSCOPE_SUITE(ShapeDemosTest)

}  // namespace broadscope::test

#include "shape_demos_test.moc"
