#include "core/base/random.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <cstdlib>
#include <new>

namespace {

std::size_t& allocationCount()
{
    thread_local std::size_t count = 0;
    return count;
}

}  // namespace

// Every form is replaced that a sanitizer would otherwise pair with one of its own. The analyzer is not shown
// them, or it would take every `new` in the batch for a `malloc` that leaks.
#ifndef __clang_analyzer__
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept
{
    ++allocationCount();
    return std::malloc(size + 1);
}

[[gnu::noinline]] void* operator new(std::size_t size)
{
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}
#endif

namespace broadscope::test {

class AllocationTest : public QObject {
    Q_OBJECT

    template <typename Step>
    static std::size_t allocationsOnceWarm(Step step)
    {
        for (int i = 0; i < 5; ++i) step();
        const std::size_t before = allocationCount();
        for (int i = 0; i < 600; ++i) step();
        return allocationCount() - before;
    }

private Q_SLOTS:
    void theCounterCounts()
    {
        std::vector<std::unique_ptr<int>> kept;
        kept.reserve(1000);
        QCOMPARE(allocationsOnceWarm([&] { kept.push_back(std::make_unique<int>()); }), 600U);
    }

    void fatBoxesAndMovingManyAllocateNothing()
    {
        CollisionWorld world({}, {.strategy = Strategy::Packed});
        world.setInteraction({}, true);
        Random random(7);
        std::vector<ObjectId> ids(3000);
        std::vector<Vec2> corners(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i) {
            corners[i] = {random.between(0, 1300), random.between(0, 1300)};
            ids[i] = world.objects().create(
                {.box = Box::at(corners[i], {8, 8}), .velocity = {random.between(-1, 1), random.between(-1, 1)}});
        }
        QCOMPARE(allocationsOnceWarm([&] {
                     for (std::size_t i = 0; i < ids.size(); ++i)
                         corners[i] = corners[i] + world.objects()[ids[i]].velocity;
                     world.beginStep();
                     world.objects().moveTo(ids, corners);
                     world.findPairs();
                 }),
                 0U);
    }

    void anEngineStepAllocatesNothing()
    {
        for (const Edges edges : {Edges::Bounce, Edges::Wrap}) {
            for (BroadPhaseSettings settings : everyStrategy()) {
                settings.cellSize = 24;
                const Box bounds{0, 0, 500, 400};
                CollisionWorld world({bounds, edges}, settings, makeAnyBroadPhase);
                const TypeId mover = typeAt(0);
                const TypeId bullet = typeAt(1);
                world.setInteraction({mover, mover}, true);
                world.setInteraction({mover, bullet}, true);
                world.setSwept(bullet, true);
                Random random(7);
                const auto within = [&](float least, float most) {
                    return Vec2{random.between(least, most), random.between(least, most)};
                };
                for (int i = 0; i < 150; ++i) {
                    world.objects().create(
                        {mover, Box::at(within(0, 380), within(4, i < 3 ? 90 : 14)), within(-200, 200)});
                }
                BulletPools bulletPools(world.objects());
                PoolSettings poolSettings{.type = bullet, .capacity = 24, .whenFull = WhenFull::Oldest, .lifetime = 50};
                poolSettings.stopsOn.set(mover);
                BulletPool& pool = bulletPools.addPool(poolSettings);

                const std::size_t allocations = allocationsOnceWarm([&] {
                    world.beginStep();
                    bulletPools.fire(pool, {{250, 200}, within(-600, 600)});
                    world.move();
                    world.findPairs();
                    bulletPools.cleanUp(world.contacts().pairs(), bounds);
                });
                QVERIFY2(allocations == 0, describe(settings).c_str());
                QVERIFY(pool.counts().hit > 100);
            }
        }
    }

    /// Box2D takes its memory with malloc, which is not counted.
    void norDoesTheRestOfASimulationStep()
    {
        for (const char* name : {"asteroid-field", "bullet-storm", "platform-shooter"}) {
            Simulation simulation(demo(name));
            for (int i = 0; i < 600; ++i) simulation.step();
            QVERIFY2(allocationsOnceWarm([&] { simulation.step(); }) == 0, name);
        }
    }
};

BROADSCOPE_SUITE(AllocationTest)

}  // namespace broadscope::test

#include "allocation_test.moc"
