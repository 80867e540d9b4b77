#include "core/base/random.h"
#include "core/base/thread_pool.h"
#include "core/broadphase/packed/compare.h"
#include "core/broadphase/packed/packed.h"
#include "core/broadphase/sort_and_sweep.h"
#include "core/level/generated_scene.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

namespace broadscope::test {

/// What only shows with thousands of objects: batches, threads, shelves that share rows, crowds and settling.
class LargeScenesTest : public QObject {
    Q_OBJECT

    enum class Shape : std::uint8_t { Even, Crowd, MostlyStill, TwoFarClumps, Column, Slivers, Tiny };
    static constexpr std::array shapes{Shape::Even,   Shape::Crowd,   Shape::MostlyStill, Shape::TwoFarClumps,
                                       Shape::Column, Shape::Slivers, Shape::Tiny};
    static constexpr float side = 1500;

    static ObjectSpec objectOf(Shape shape, Random& random)
    {
        const auto within = [&](float least, float most) {
            return Vec2{random.between(least, most), random.between(least, most)};
        };
        ObjectSpec spec{typeAt(random.below(3)), Box::at(within(-50, side), within(0, 14)), within(-300, 300)};
        if (shape == Shape::Crowd && random.chance(0.97F)) spec.type = typeAt(3);

        if (shape == Shape::MostlyStill && random.chance(0.9F)) spec.velocity = {};
        if (shape == Shape::TwoFarClumps)
            spec.box = spec.box.movedBy(random.chance(0.5F) ? Vec2{9e6, 0} : Vec2{-9e6, -600});
        if (shape == Shape::Column) spec.box = spec.box.movedTo({spec.box.x / 30, spec.box.y * 40});
        if (shape == Shape::Slivers && random.chance(0.1F))
            (random.chance(0.5F) ? spec.box.width : spec.box.height) = random.between(0, 400);
        if (shape == Shape::Tiny)
            return {spec.type,
                    {spec.box.x / 4096, spec.box.y / 4096, spec.box.width / 4096, spec.box.height / 4096},
                    spec.velocity / 4096};
        if (random.chance(0.002F)) spec.box = Box::at(spec.box.position(), within(0, random.chance(0.2F) ? 5000 : 300));
        return spec;
    }

    /// The pairs of each frame, in the order found unless `sorted`.
    static std::vector<std::vector<Pair>> play(Shape shape, Edges edges, std::size_t objects,
                                               const BroadPhaseSettings& settings, bool sorted = true)
    {
        CollisionWorld world({{0, 0, side, side}, edges}, settings, makeAnyBroadPhase);
        forEachCell(4, [&](TypePair cell) {
            world.setInteraction(cell, cell.first() != typeAt(3) && cell != TypePair(typeAt(0), typeAt(2)));
        });
        Random random(static_cast<std::uint64_t>(shape) + 1);
        for (std::size_t i = 0; i < objects; ++i) world.objects().create(objectOf(shape, random));
        std::vector<std::vector<Pair>> frames;
        for (int frame = 0; frame < 10; ++frame) {
            world.beginStep();
            for (std::size_t i = 0; frame > 2 && i < objects / 20; ++i)
                world.objects().renew(world.objects().idOf(random.below(objects)), objectOf(shape, random));
            world.setSwept(typeAt(1), frame > 6);
            world.setInteraction({typeAt(3), typeAt(3)}, frame == 5);
            world.move();
            world.searchForPairs();
            if (sorted) world.trackContacts();
            frames.emplace_back(world.contacts().pairs().begin(), world.contacts().pairs().end());
            if (!sorted) world.trackContacts();
        }
        return frames;
    }

    static CollisionWorld worldOf(const GeneratedScene& scene, Strategy strategy)
    {
        CollisionWorld world(scene.setup.space, {.strategy = strategy});
        forEachCell(scene.setup.types.size(),
                    [&](TypePair cell) { world.setInteraction(cell, scene.setup.matrix.interacts(cell)); });
        for (const ObjectSpec& object : scene.objects) world.objects().create(object);
        return world;
    }

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void everyStrategyAgreesWithBruteForce()
    {
        constexpr std::size_t objects = 800;
        for (const Shape shape : shapes) {
            for (const Edges edges : {Edges::Open, Edges::Wrap}) {
                const auto expected = play(shape, edges, objects, {.strategy = Strategy::Brute});
                QVERIFY(!expected.back().empty());
                for (const Strategy strategy :
                     {Strategy::Grid, Strategy::Sweep, Strategy::Box2dTree, Strategy::Packed}) {
                    QVERIFY2(play(shape, edges, objects, {.strategy = strategy}) == expected,
                             qPrintable(QString("%1, shape %2, %3")
                                            .arg(nameOf(strategy).data())
                                            .arg(static_cast<int>(shape))
                                            .arg(nameOf(edges).data())));
                }
            }
        }
    }

    void everyInstructionSetAndThreadCountFindsTheSamePairs()
    {
        constexpr std::size_t objects = 6200;
        std::set<std::string_view> used;
        for (const Shape shape : shapes) {
            const Edges edges = shape == Shape::Even ? Edges::Wrap : Edges::Open;
            const auto sorted = play(shape, edges, objects, {.strategy = Strategy::Sweep});
            QVERIFY(play(shape, edges, objects, {.strategy = Strategy::Packed}) == sorted);
            const auto expected = play(shape, edges, objects, {.strategy = Strategy::Packed}, false);
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                used.insert(packed::vectorTarget());
                QVERIFY2(play(shape, edges, objects, {.strategy = Strategy::Packed}, false) == expected,
                         hwy::TargetName(target));
            }
            cleanup();
            for (const std::uint32_t threads : {2U, 3U})
                QVERIFY(play(shape, edges, objects, {.strategy = Strategy::Packed, .threads = threads}) == sorted);
        }
        QCOMPARE(used.size(), hwy::SupportedAndGeneratedTargets().size());
    }

    /// Counted, not timed: a bad layout would show as comparisons that grow with the square.
    void packedStaysLinearWhateverTheShape()
    {
        constexpr std::size_t objects = 20'000;
        for (const Shape shape : {Shape::TwoFarClumps, Shape::Column, Shape::Tiny}) {
            CollisionWorld world({}, {.strategy = Strategy::Packed});
            world.setInteraction({}, true);
            Random random(1);
            for (std::size_t i = 0; i < objects; ++i) world.objects().create({{}, objectOf(shape, random).box});
            world.findPairs();
            QVERIFY2(world.counts().comparisons < 80 * objects,
                     qPrintable(QString("shape %1: %2").arg(static_cast<int>(shape)).arg(world.counts().comparisons)));
        }
    }

    void packedSettlesWhatIsStillAndLetsACrowdOnlyAsk()
    {
        const auto groupsAfterAWhile = [](SceneKind kind) {
            CollisionWorld world = worldOf(generateScene(kind, 2000), Strategy::Packed);
            for (int frame = 0; frame < 5; ++frame) world.step();
            const auto& packed = dynamic_cast<const Packed&>(world.broadPhase());
            return std::tuple(packed.groupOf(0, world.scene()), packed.groupOf(1, world.scene()),
                              world.counts().refiled);
        };
        QVERIFY(groupsAfterAWhile(SceneKind::Level) == std::tuple(PackedGroup::Moving, PackedGroup::Still, 0U));
        QVERIFY(groupsAfterAWhile(SceneKind::Bullets) == std::tuple(PackedGroup::Moving, PackedGroup::QueryOnly, 0U));
    }

    void theSweepTurnsToTheLongerAxis()
    {
        for (const Direction direction : {Direction::Across, Direction::Down}) {
            CollisionWorld world({}, {.strategy = Strategy::Sweep});
            world.setInteraction({}, true);
            for (int i = 0; i < 500; ++i)
                world.objects().create(
                    {{},
                     Box::at((direction == Direction::Down ? Vec2{0, 20} : Vec2{20, 0}) * static_cast<float>(i),
                             {10, 10})});
            world.findPairs();
            QCOMPARE(dynamic_cast<const SortAndSweep&>(world.broadPhase()).direction(), direction);
            QCOMPARE(world.counts().overlapTests, 0U);
        }
    }

    void theEngineAloneRefusesBox2dsTreeAndStaysAsItWas()
    {
        CollisionWorld world = worldOf(generateScene(SceneKind::Swarm, 500), Strategy::Sweep);
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, world.setSettings({.strategy = Strategy::Box2dTree}));
        world.step();
        QCOMPARE(world.settings().strategy, Strategy::Sweep);
        QVERIFY(!world.contacts().pairs().empty());
    }

    void aCrewPassesOnAFailureAndCanWorkAgain()
    {
        ThreadPool pool(3);
        const auto failOnTheLast = [](std::size_t thread) {
            if (thread == 2) throw std::length_error("too long");
        };
        QVERIFY_THROWS_EXCEPTION(std::length_error, pool.run(3, failOnTheLast));
        std::array<int, 3> done{};
        for (int round = 0; round < 200; ++round) {
            if (round % 3 == 0) pool.wake();
            pool.run(round % 2 == 0 ? 3 : 2, [&](std::size_t thread) { ++done.at(thread); });
        }
        QVERIFY(done == (std::array{200, 200, 100}));
    }
};

BROADSCOPE_SUITE(LargeScenesTest)

}  // namespace broadscope::test

#include "large_scenes_test.moc"
