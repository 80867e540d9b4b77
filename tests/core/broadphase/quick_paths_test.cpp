#include "core/base/random.h"
#include "core/broadphase/grid/grid.h"
#include "core/broadphase/packed/packed.h"
#include "core/contacts/queries.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

namespace broadscope::test {

/// The ways in which a search saves time without changing its result: `packed`'s fat boxes, and the grid when nobody
/// watches.
class QuickPathsTest : public QObject {
    Q_OBJECT

    struct Watcher final : SearchObserver {
        void filed() override {}
        void queryBegins(Slot /*querier*/) override {}
        void pclRebuilt() override {}
        void overlapsTested(Slot /*querier*/, std::span<const Slot> /*others*/) override {}
    };

    /// A third of its objects are still, and the rest drift. The same seed gives the same scene and the same mischief.
    struct Crowd {
        Crowd(std::size_t objects, const BroadPhaseSettings& settings, std::uint64_t seed = 1)
            : side(16 * std::sqrt(static_cast<float>(objects))), world({{0, 0, side, side}, Edges::Bounce}, settings),
              random(seed)
        {
            forEachCell(3, [&](TypePair cell) { world.setInteraction(cell, cell != TypePair(typeAt(2), typeAt(2))); });
            for (std::size_t i = 0; i < objects; ++i) world.objects().create(someObject());
            world.findPairs();
        }

        Vec2 within(float least, float most) { return {random.between(least, most), random.between(least, most)}; }

        ObjectSpec someObject()
        {
            return {typeAt(random.below(4) % 3), Box::at(within(0, side), within(0, random.chance(0.01F) ? 120 : 14)),
                    random.chance(0.33F) ? Vec2{} : within(-60, 60) * (random.chance(0.01F) ? 40.0F : 1.0F)};
        }

        void meddleWithOne()
        {
            ObjectStore& objects = world.objects();
            const ObjectId id = objects.idOf(random.below(objects.slotCount()));
            if (!objects.contains(id)) return static_cast<void>(objects.create(someObject()));
            switch (random.below(10)) {
            case 0: return objects.destroy(id);
            case 1: return static_cast<void>(objects.renew(id, objects[id]));
            case 2: return objects.setActive(id, !objects[id].active);
            case 3: return objects.retype(id, typeAt(random.below(3)));
            case 4: return objects.resize(id, within(0, 14));
            case 5: return objects.jumpTo(id, objects[id].box.position() + within(-3, 3));
            case 6: return objects.setVelocity(id, {});
            case 7: return static_cast<void>(objects.create(someObject()));
            default: return objects.setVelocity(id, someObject().velocity);
            }
        }

        void step(int frame)
        {
            world.beginStep();
            for (int i = 0; i < 6; ++i) meddleWithOne();
            world.setSwept(typeAt(1), frame >= 40 && frame < 55);
            world.setInteraction({typeAt(0), typeAt(1)}, frame != 33);
            world.move();
            world.findPairs();
            if (frame % 9 != 0) return;
            meddleWithOne();
            world.findPairs();
        }

        [[nodiscard]] bool hasFatBoxes() const
        {
            return dynamic_cast<const Packed&>(world.broadPhase()).fatBoxes().inUse();
        }

        float side;
        CollisionWorld world;
        Random random;
    };

    static bool haveTheSameEvents(const CollisionWorld& one, const CollisionWorld& other)
    {
        const ContactTracker& a = one.contacts();
        const ContactTracker& b = other.contacts();
        return std::ranges::equal(a.pairs(), b.pairs()) &&
               std::ranges::equal(a.pairs(), b.pairs(), {}, &Pair::inPassing, &Pair::inPassing) &&
               std::ranges::equal(a.begun(), b.begun()) && std::ranges::equal(a.stayed(), b.stayed()) &&
               std::ranges::equal(a.ended(), b.ended());
    }

    static void compareWith(Strategy reference, std::size_t objects, const BroadPhaseSettings& settings,
                            std::uint64_t seed)
    {
        Crowd expected(objects, {.strategy = reference}, seed);
        Crowd crowd(objects, settings, seed);
        int framesWithFatBoxes = 0;
        for (int frame = 0; frame < 70; ++frame) {
            expected.step(frame);
            crowd.step(frame);
            QVERIFY2(haveTheSameEvents(crowd.world, expected.world), qPrintable(QString("frame %1").arg(frame)));
            QVERIFY(std::ranges::is_sorted(crowd.world.contacts().pairs()));
            const Box area{crowd.side / 3, crowd.side / 3, 90, 70};
            QVERIFY(queryBox(crowd.world, area).hits == queryBox(expected.world, area).hits);
            framesWithFatBoxes += crowd.hasFatBoxes() ? 1 : 0;
        }
        QVERIFY2(framesWithFatBoxes > 30, qPrintable(QString::number(framesWithFatBoxes)));
    }

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void fatBoxesGiveBruteForcesPairsAndEvents()
    {
        compareWith(Strategy::Brute, 700, {.strategy = Strategy::Packed}, 1);
        for (const Filters filters : {Filters{.active = false}, Filters{.moving = false}, Filters{.matrix = false}})
            compareWith(Strategy::Grid, 700, {.strategy = Strategy::Packed, .filters = filters}, 2);
    }

    void fatBoxesAreRightOnEveryInstructionSetAndThreadCount()
    {
        for (const std::uint32_t threads : {2U, 3U})
            compareWith(Strategy::Grid, 9500, {.strategy = Strategy::Packed, .threads = threads}, threads);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            compareWith(Strategy::Sweep, 700, {.strategy = Strategy::Packed}, 4);
        }
    }

    void watchingChangesNeitherPairsNorCounts()
    {
        const auto compare = [](std::size_t objects, const BroadPhaseSettings& settings, int frames) {
            Watcher watcher;
            Crowd watched(objects, settings);
            Crowd unwatched(objects, settings);
            watched.world.setObserver(&watcher);
            for (int frame = 0; frame < frames; ++frame) {
                watched.step(frame);
                unwatched.step(frame);
                QVERIFY(haveTheSameEvents(watched.world, unwatched.world));
                QVERIFY(watched.world.counts() == unwatched.world.counts());
            }
        };
        compare(700, {.strategy = Strategy::Packed}, 60);
        compare(700, {.cellSize = 40, .filters = {.moving = false}}, 10);
        for (const PclRung rung : {PclRung::Uncached, PclRung::PerNode, PclRung::Linked})
            compare(700, {.cellSize = 40, .pcl = rung}, 10);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (const float size : {9.0F, 70.0F}) compare(700, {.cellSize = size}, 10);
        }
    }

    /// Past 8,192 objects the grid takes a shortcut to tell which of them have left their nodes.
    void aLargeGridFilesEachObjectWhereItBelongs()
    {
        Crowd crowd(8400, {.cellSize = 12});
        for (int frame = 32; frame < 44; ++frame) {
            crowd.step(frame);
            const Scene& scene = crowd.world.scene();
            const auto& grid = dynamic_cast<const Grid&>(crowd.world.broadPhase());
            QVERIFY(std::ranges::all_of(scene.objects.order(), [&](Slot slot) {
                const Object& object = scene.objects.inSlot(slot);
                return grid.footprintOf(slot) ==
                       (object.active ? grid.layout().footprint(scene.reach(object)) : NodeBlock{});
            }));
        }
    }

    void fatBoxesSaveComparisonsUnlessTheyAreOffOrDoNotPay()
    {
        const auto play = [](bool fatBoxes, bool jitters) {
            Crowd crowd(2000, {.strategy = Strategy::Packed, .fatBoxes = fatBoxes});
            ObjectStore& objects = crowd.world.objects();
            Count comparisons = 0;
            for (int frame = 0; frame < 200; ++frame) {
                for (Slot slot = 0; jitters && slot < objects.slotCount(); ++slot)
                    objects.setVelocity(objects.idOf(slot), crowd.within(-200, 200));
                crowd.world.step();
                comparisons += crowd.world.counts().comparisons;
            }
            return static_cast<double>(comparisons);
        };
        QVERIFY(play(true, false) < 0.5 * play(false, false));
        QVERIFY(play(true, true) < 1.1 * play(false, true));
    }

    void thePairLimitCountsPairsAndNotCandidates()
    {
        Crowd crowd(2000, {.strategy = Strategy::Packed});
        Crowd expected(2000, {.strategy = Strategy::Sweep});
        for (int frame = 0; frame < 30; ++frame) {
            expected.world.step();
            const std::size_t pairs = expected.world.contacts().pairs().size();
            crowd.world.beginStep();
            crowd.world.move();
            crowd.world.setPairLimit(pairs - 1);
            QVERIFY_THROWS_EXCEPTION(TooManyPairs, crowd.world.findPairs());
            crowd.world.setPairLimit(pairs);
            crowd.world.findPairs();
            QVERIFY(haveTheSameEvents(crowd.world, expected.world));
        }
        QVERIFY(crowd.hasFatBoxes());
    }
};

BROADSCOPE_SUITE(QuickPathsTest)

}  // namespace broadscope::test

#include "quick_paths_test.moc"
