#include "core/bullets/bullet_pools.h"
#include "tests/core/contacts/reference_world.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <limits>

namespace broadscope::test {

class BadValuesTest : public QObject {
    Q_OBJECT

    static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    template <typename Call>
    static bool isRefused(Call call)
    {
        try {
            call();
        } catch (const std::invalid_argument&) {
            return true;
        }
        return false;
    }

    static PairSet pairsOf(const CollisionWorld& world)
    {
        PairSet pairs;
        for (const Pair& pair : world.contacts().pairs()) pairs.emplace(pair.a, pair.b);
        return pairs;
    }

private Q_SLOTS:
    void aBadValueIsRefusedAndCostsNoOtherPair()
    {
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            RandomWorld scene(3, Edges::Open, settings);
            ObjectStore& objects = scene.world.objects();
            const ObjectId id = objects.create({.box = {0, 0, 8, 8}});
            const std::size_t count = objects.size();
            for (const Vec2 bad : {Vec2{nan, 0}, Vec2{0, nan}, Vec2{infinity, 0}, Vec2{infinity, -infinity}}) {
                scene.world.beginStep();
                QVERIFY(isRefused([&] { objects.create({.box = Box::at(bad, {1, 1})}); }));
                QVERIFY(isRefused([&] { objects.create({.box = Box::at({}, bad)}); }));
                QVERIFY(isRefused([&] { objects.create({.velocity = bad}); }));
                QVERIFY(isRefused([&] { objects.renew(id, {.velocity = bad}); }));
                QVERIFY(isRefused([&] { objects.setVelocity(id, bad); }));
                QVERIFY(isRefused([&] { objects.moveTo(id, bad); }));
                QVERIFY(isRefused([&] { objects.jumpTo(id, bad); }));
                QVERIFY(isRefused([&] { objects.carryBy(id, bad); }));
                QVERIFY(isRefused([&] { objects.resize(id, bad); }));
                QVERIFY(isRefused([&] { scene.world.setSpace({Box::at(bad, {9, 9})}); }));
                scene.world.move();
                scene.world.findPairs();
                QVERIFY(objects.size() == count && objects[id].active && objects[id].box == (Box{0, 0, 8, 8}));
                QVERIFY(pairsOf(scene.world) == referencePairs(scene.world.scene()));
            }
        }
    }

    void sizesMayBeZeroButNotNegative()
    {
        CollisionWorld world;
        BulletPools pools(world.objects());
        const ObjectId point = world.objects().create({});
        QVERIFY(isRefused([&] { world.objects().create({.box = {0, 0, -1, 4}}); }));
        QVERIFY(isRefused([&] { world.objects().resize(point, {4, -1}); }));
        QVERIFY(isRefused([&] { world.setSpace({{0, 0, -640, 480}}); }));
        QVERIFY(isRefused([&] { pools.addPool({.size = {-4, 4}, .pooled = false}); }));
        for (const float size : {0.0F, -8.0F, nan}) {
            QVERIFY(isRefused([&] { world.setSettings({.cellSize = size}); }));
            QVERIFY(isRefused([&] { const CollisionWorld other({}, {.cellSize = size}); }));
        }
        QCOMPARE(world.settings().cellSize, 64.0F);
    }

    void nullIsRefusedAndTheWorldGoesOn()
    {
        RandomWorld scene(1, Edges::Bounce, {});
        BulletPools pools(scene.world.objects());
        QVERIFY(isRefused([&] { scene.world.setPolicy(nullptr); }));
        QVERIFY(isRefused([&] { pools.setPolicy(nullptr); }));
        QVERIFY(isRefused([] { const CollisionWorld world({}, {}, nullptr); }));
        scene.world.step();
        QVERIFY(pairsOf(scene.world) == referencePairs(scene.world.scene()));
    }

    void aRemovedPoolAndABadShotAreRefused()
    {
        CollisionWorld world;
        BulletPools pools(world.objects());
        BulletPool& removed = pools.addPool({});
        const ObjectId bullet = pools.fire(removed, {}).value();
        pools.removePool(removed);
        pools.removePool(removed);
        QVERIFY(!pools.isLiveBullet(bullet) && world.objects().size() == 0);

        BulletPool& kept = pools.addPool({.capacity = 1});
        QVERIFY(isRefused([&] { pools.fire(removed, {}); }));
        QVERIFY(isRefused([&] { removed.fire({}); }));
        QVERIFY(isRefused([&] { BulletPools(world.objects()).fire(kept, {}); }));
        QVERIFY(isRefused([&] { pools.fire(kept, {{nan, 0}, {}}); }));
        QVERIFY(isRefused([&] { pools.fire(kept, {{}, {0, infinity}}); }));
        QVERIFY(pools.fire(kept, {}).has_value());
        QCOMPARE(kept.counts().fired, 1U);
    }

    void aSearchPastThePairLimitLeavesTheLastPairs()
    {
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            CollisionWorld world({}, settings, makeAnyBroadPhase);
            world.setInteraction({}, true);
            world.setPairLimit(45);
            for (int count = 0; count < 10; ++count) world.objects().create({.box = {0, 0, 4, 4}});
            world.step();
            QCOMPARE(world.contacts().pairs().size(), 45U);

            world.objects().create({.box = {0, 0, 4, 4}});
            QVERIFY_THROWS_EXCEPTION(TooManyPairs, world.step());
            QCOMPARE(world.contacts().pairs().size(), 45U);
            world.setPairLimit(55);
            world.findPairs();
            QCOMPARE(world.contacts().pairs().size(), 55U);
            QCOMPARE(world.contacts().begun().size(), 10U);
        }
    }
};

BROADSCOPE_SUITE(BadValuesTest)

}  // namespace broadscope::test

#include "bad_values_test.moc"
