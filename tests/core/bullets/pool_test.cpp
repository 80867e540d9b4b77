#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Every test runs with and without Box2D bodies.
class PoolTest : public QObject {
    Q_OBJECT

    static Level gun(const std::string& members, const std::string& rest = "")
    {
        QFETCH_GLOBAL(QString, body);
        return levelOf(rest + "'weapons': [{'id': 'gun', 'type': 'b', 'at': [300, 200], 'body': '" +
                       body.toStdString() + "', " + members + "}]");
    }

    static std::string wall(const std::string& interactions)
    {
        return "'interactions': [" + interactions +
               "], 'objects': [{'id': 'w', 'type': 'wall', 'box': [400, 0, 16, 480], 'body': 'static'}],";
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("body");
        QTest::newRow("no body") << "none";
        QTest::newRow("Box2D") << "dynamic";
    }

    void firesAtFrameOneAndThenOnItsBeat()
    {
        Run run(gun("'velocity': [60, 0], 'every': 3, 'shots': 3"));
        QCOMPARE(run.pool().fired, 0U);
        run.step();
        QVERIFY(std::abs(run.object("gun#1").box.x - 301) < 0.01F);
        std::string fired;
        for (int i = 0; i < 10; ++i) fired += std::to_string(run.step().pools[0].counts.fired);
        QCOMPARE(fired, "1122233333");
    }

    void aKeyWeaponWaitsForTheKey()
    {
        Run run(gun("'every': 0, 'cooldown': 5"));
        QCOMPARE(run.step(10).pools[0].counts.fired, 0U);
        QCOMPARE(run.step(11, {{.fire = true}}).pools[0].counts.fired, 3U);
    }

    void everySideOfTheViewRetires()
    {
        for (const std::string velocity : {"[600, 0]", "[-600, 0]", "[0, 600]", "[0, -600]"}) {
            Run run(gun("'shots': 1, 'velocity': " + velocity, "'view': [255, 155, 94, 94],"));
            QCOMPARE(run.step(4).pools[0].counts.live, 1U);
            QCOMPARE(run.step().pools[0].counts.offscreen, 1U);
        }
    }

    void bulletsLeaveABouncingWorldAndCircleAWrappingOne()
    {
        QCOMPARE(Run(gun("'shots': 1", "'world': {'edges': 'bounce'},")).step(100).pools[0].counts.offscreen, 1U);
        QCOMPARE(Run(gun("'shots': 1", "'world': {'edges': 'wrap'},")).step(300).pools[0].counts.live, 1U);
    }

    void lifetimeCountsFrames()
    {
        Run run(gun("'shots': 1, 'lifetime': 5"));
        QCOMPARE(run.step(4).pools[0].counts.live, 1U);
        QCOMPARE(run.step().pools[0].counts.expired, 1U);
    }

    void whenFull()
    {
        const auto after10 = [](const std::string& policy) {
            Run run(gun("'velocity': [6, 0], 'every': 1, 'capacity': 4, 'whenFull': '" + policy + "'"));
            return run.step(10).pools[0];
        };
        QCOMPARE(after10("refuse").counts,
                 (PoolCounts{.capacity = 4, .live = 4, .highWater = 4, .fired = 4, .refused = 6, .created = 4}));
        QCOMPARE(after10("oldest").counts,
                 (PoolCounts{.capacity = 4, .live = 4, .highWater = 4, .fired = 10, .recycled = 6, .created = 4}));
        QCOMPARE(after10("grow").counts,
                 (PoolCounts{.capacity = 10, .live = 10, .highWater = 10, .fired = 10, .created = 10}));
        std::vector<std::uint32_t> shots;
        for (const auto& place : after10("oldest").places) shots.push_back(place.bullet.shot);
        QCOMPARE(shots, (std::vector<std::uint32_t>{9, 10, 7, 8}));
    }

    void theSlotFreedLastIsReusedFirst()
    {
        Run run(gun("'every': 4, 'lifetime': 6, 'capacity': 8"));
        run.step(40);
        QCOMPARE(run.pool().highWater, 2U);
        std::vector<std::uint32_t> lives;
        for (const auto& place : run.frame().pools[0].places) lives.push_back(place.lives);
        QCOMPARE(lives, (std::vector<std::uint32_t>{5, 5, 0, 0, 0, 0, 0, 0}));
    }

    void aPairEndsUnderItsOwnNameAfterItsSlotIsReused()
    {
        Run run(gun("'every': 1, 'capacity': 1, 'velocity': [6000, 0], 'stopsOn': ['wall']", wall("['b', 'wall']")));
        run.step(2);
        QCOMPARE(run.begun(), "gun#2+w");
        QCOMPARE(run.ended(), "gun#1+w");
    }

    void notPoolingChangesOnlyWhatIsCreated()
    {
        const std::string members = "'every': 3, 'capacity': 3, 'stopsOn': ['wall'], 'pooled': ";
        Run pooled(gun(members + "true", wall("['b', 'wall']")));
        Run unpooled(gun(members + "false", wall("['b', 'wall']")));
        for (int i = 0; i < 100; ++i) {
            pooled.step();
            unpooled.step();
            QCOMPARE(unpooled.pairs() + unpooled.ended(), pooled.pairs() + pooled.ended());
        }
        PoolCounts expected = pooled.pool();
        QCOMPARE(expected.created, 3U);
        QVERIFY(expected.hit > 10 && expected.refused > 0);
        expected.created = expected.fired;
        QCOMPARE(unpooled.pool(), expected);
    }

    void aBulletIsStoppedOnlyByTypesThatItStopsOnAndInteractsWith()
    {
        const auto hits = [](const std::string& stopsOn, const std::string& interactions) {
            Run run(gun("'shots': 1, 'stopsOn': [" + stopsOn + "]", wall(interactions)));
            run.step(60);
            return std::pair(run.pool().hit, run.pool().offscreen);
        };
        QCOMPARE(hits("'wall'", "['b', 'wall']"), (std::pair<Count, Count>(1, 0)));
        QCOMPARE(hits("", "['b', 'wall']"), (std::pair<Count, Count>(0, 1)));
        QCOMPARE(hits("'wall'", ""), (std::pair<Count, Count>(0, 1)));
    }

    void patternsFanOut()
    {
        Run spread(gun("'pattern': 'spread', 'count': 3, 'angle': 180"));
        spread.step();
        const auto isAt = [](const Run& run, const std::string& id, Vec2 corner) {
            return length(run.object(id).box.position() - corner) < 0.01F;
        };
        QVERIFY(isAt(spread, "gun#1", {300, 190}) && isAt(spread, "gun#2", {310, 200}) &&
                isAt(spread, "gun#3", {300, 210}));
        Run ring(gun("'pattern': 'ring', 'count': 4"));
        ring.step();
        QVERIFY(isAt(ring, "gun#3", {290, 200}) && isAt(ring, "gun#4", {300, 190}));
        Run spiral(gun("'pattern': 'spiral', 'count': 1, 'angle': 90, 'every': 1"));
        spiral.step(2);
        QVERIFY(isAt(spiral, "gun#1", {320, 200}) && isAt(spiral, "gun#2", {300, 210}));
    }
};

BROADSCOPE_SUITE(PoolTest)

}  // namespace broadscope::test

#include "pool_test.moc"
