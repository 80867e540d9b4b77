#include "core/contacts/queries.h"
#include "core/physics/box2d_tree.h"
#include "tests/core/shapes/random_shapes.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace broadscope::test {

class ShapedWorldTest : public QObject {
    Q_OBJECT

    using Collider = shapes::Collider;
    using PairSet = std::set<std::pair<ObjectId, ObjectId>>;

    static constexpr float side = 300;

    /// Seeded shapes and plain boxes of four types. Type 2 is swept, and type 3 interacts with nothing.
    struct ShapedWorld {
        ShapedWorld(std::uint64_t seed, Edges edges, const BroadPhaseSettings& settings)
            : random(seed), world({{-side / 2, -side / 2, side, side}, edges}, settings, makeAnyBroadPhase)
        {
            for (const TypePair cell : {TypePair{typeAt(0), typeAt(0)}, TypePair{typeAt(0), typeAt(1)},
                                        TypePair{typeAt(1), typeAt(2)}, TypePair{typeAt(2), typeAt(2)}})
                world.setInteraction(cell, true);
            world.setSwept(typeAt(2), true);
            for (int count = 0; count < 60; ++count) spawn();
        }

        void spawn()
        {
            const shapes::Pose pose = randomPose(random, side * 0.4F);
            const Vec2 velocity = random.chance(0.4F) ? Vec2{} : randomPose(random, 2400).at;
            const ObjectId id = ids.emplace_back(world.objects().create(
                {.type = typeAt(random.below(4)), .box = Box::at(pose.at, {12, 9}), .velocity = velocity}));
            if (random.chance(0.2F)) return;
            world.objects().setShape(id, randomShape(random, random.chance(0.1F) ? 60 : 15).collider, pose);
            if (random.chance(0.5F)) world.objects().setSpin(id, random.between(-3000, 3000));
        }

        void edit()
        {
            ObjectStore& objects = world.objects();
            const std::uint32_t index = random.below(ids.size());
            const ObjectId id = ids[index];
            const shapes::Pose pose = randomPose(random, side * 0.4F);
            switch (random.below(6)) {
            case 0:
                objects.destroy(id);
                ids.erase(ids.begin() + index);
                return spawn();
            case 1: return objects.setShape(id, randomShape(random, 15).collider, pose);
            case 2: return objects.removeShape(id);
            case 3: return objects.jumpTo(id, pose.at);
            case 4: return objects.setActive(id, !objects[id].active);
            default:
                if (objects[id].hasShape) objects.moveToPose(id, {objects.poseOf(id).at, pose.angle});
            }
        }

        void step()
        {
            world.beginStep();
            edit();
            edit();
            world.move();
            world.findPairs();
        }

        /// Returns an object's shape, with its copies in the laps around a wrapping world.
        [[nodiscard]] std::vector<shapes::PlacedShape> copiesOf(ObjectId id) const
        {
            const int laps = world.scene().space.wraps() ? 2 : 0;
            std::vector<shapes::PlacedShape> copies;
            for (int row = -laps; row <= laps && world.objects()[id].active; ++row) {
                for (int column = -laps; column <= laps; ++column)
                    copies.push_back(
                        world.objects().placedShapeIn(id.slot).shiftedBy({double{side} * column, double{side} * row}));
            }
            return copies;
        }

        /// Tests every two objects, with no bounds and no broad phase.
        [[nodiscard]] PairSet bruteForcePairs() const
        {
            PairSet pairs;
            for (const ObjectId b : ids) {
                const std::vector copies = copiesOf(b);
                for (const ObjectId a : ids) {
                    const TypePair types{world.objects()[a].type, world.objects()[b].type};
                    if (a.slot >= b.slot || !world.objects()[a].active || !world.scene().matrix.interacts(types))
                        continue;
                    const bool swept = world.objects()[a].type == typeAt(2) || world.objects()[b].type == typeAt(2);
                    const shapes::PlacedShape shape = world.objects().placedShapeIn(a.slot);
                    const auto meets = [&](const auto& copy) {
                        return swept ? firstImpact(shape, copy).has_value() : overlaps(shape, copy);
                    };
                    if (std::ranges::any_of(copies, meets)) pairs.emplace(a, b);
                }
            }
            return pairs;
        }

        Random random;
        CollisionWorld world;
        std::vector<ObjectId> ids;
    };

    static PairSet pairsOf(const CollisionWorld& world)
    {
        PairSet pairs;
        for (const Pair& pair : world.contacts().pairs()) pairs.emplace(pair.a, pair.b);
        return pairs;
    }

    static std::vector<BroadPhaseSettings> everySetting()
    {
        std::vector<BroadPhaseSettings> all = everyStrategy();
        all.push_back({.cellSize = 7});
        all.push_back({.filters = {false, false, false, false}});
        all.push_back({.strategy = Strategy::Packed, .threads = 2});
        return all;
    }

    static void checkQueries(const ShapedWorld& scene, Random& random)
    {
        const Vec2 from = randomPose(random, side * 0.6F).at;
        const Vec2 to = randomPose(random, side * 0.6F).at;
        const Box box = Box::at(from, {random.between(0, 60), random.between(0, 60)});
        const Collider circle = Collider::circle(25);
        std::map<ObjectId, float> rayHits;
        std::array<std::set<ObjectId>, 3> areaHits;
        const std::array areas{shapes::PlacedShape(Box::at(from, {})), shapes::PlacedShape(box),
                               shapes::PlacedShape(circle, {to})};
        for (const ObjectId id : scene.ids) {
            for (const shapes::PlacedShape& copy : scene.copiesOf(id)) {
                if (const auto hit = castRay(copy, from, to);
                    hit && (!rayHits.contains(id) || hit->fraction < rayHits[id]))
                    rayHits[id] = hit->fraction;
                for (std::size_t area = 0; area < areas.size(); ++area) {
                    if (overlaps(areas.at(area), copy)) areaHits.at(area).insert(id);
                }
            }
        }
        const RayQueryResult ray = queryRay(scene.world, from, to);
        QCOMPARE(ray.hits.size(), rayHits.size());
        QVERIFY(std::ranges::is_sorted(ray.hits, {}, &shapes::RayHit::fraction));
        for (const RayQueryResult::Hit& hit : ray.hits) QCOMPARE(hit.fraction, rayHits[hit.id]);
        QVERIFY(std::ranges::equal(queryPoint(scene.world, from).hits, areaHits[0]));
        QVERIFY(std::ranges::equal(queryBox(scene.world, box).hits, areaHits[1]));
        QVERIFY(std::ranges::equal(queryCircle(scene.world, to, 25).hits, areaHits[2]));
    }

private Q_SLOTS:
    void everyStrategyFindsThePairsThatBruteForceDoes()
    {
        for (const Edges edges : {Edges::Open, Edges::Bounce, Edges::Wrap}) {
            ShapedWorld reference(11, edges, {.strategy = Strategy::Brute});
            std::vector<PairSet> expected;
            Count candidates = 0;
            Count found = 0;
            for (int step = 0; step < 20; ++step) {
                reference.step();
                found += expected.emplace_back(reference.bruteForcePairs()).size();
                candidates += reference.world.shapeCounts().candidates;
            }
            QVERIFY(found > 50 && candidates > 50);
            for (const BroadPhaseSettings& settings : everySetting()) {
                ShapedWorld scene(11, edges, settings);
                for (const PairSet& pairs : expected) {
                    scene.step();
                    QVERIFY(pairsOf(scene.world) == pairs);
                    for (const Pair& pair : scene.world.contacts().pairs()) QVERIFY(scene.world.contactOf(pair));
                }
            }
        }
    }

    void everyStrategyAnswersQueriesAsBruteForceDoes()
    {
        for (const Edges edges : {Edges::Open, Edges::Wrap}) {
            for (const BroadPhaseSettings& settings : everySetting()) {
                ShapedWorld scene(12, edges, settings);
                Random random(13);
                checkQueries(scene, random);
                for (int step = 0; step < 6; ++step) {
                    scene.step();
                    checkQueries(scene, random);
                    // Queries also see what has changed since the last search.
                    scene.edit();
                    checkQueries(scene, random);
                }
                scene.step();
                scene.world.setSettings({.cellSize = 23});
                checkQueries(scene, random);
            }
        }
    }

    void aQueryLooksAtFewObjects()
    {
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            CollisionWorld world({}, settings, makeAnyBroadPhase);
            for (const TypeId type : {typeAt(0), typeAt(1)}) world.setInteraction({type, type}, true);
            for (int row = 0; row < 50; ++row) {
                for (int column = 0; column < 50; ++column)
                    world.objects().create(
                        {.type = typeAt(row % 2 == 0 ? 0 : 1),
                         .box = {static_cast<float>(column) * 40, static_cast<float>(row) * 40, 10, 10}});
            }
            world.step();
            const AreaQueryResult near = queryCircle(world, {1025, 1025}, 30);
            QCOMPARE(near.hits.size(), 4U);
            QVERIFY(settings.strategy == Strategy::Brute ? near.visited == 2500 : near.visited < 250);
            TypeSet odd;
            odd.set(typeAt(1), true);
            QCOMPARE(queryRay(world, {5, -5}, {5, 3000}, odd).hits.size(), 25U);
        }
    }

    void aTurnOnTheSpotBeginsAndEndsAContact()
    {
        CollisionWorld world;
        world.setInteraction({typeAt(0), typeAt(0)}, true);
        const ObjectId plank = world.objects().create({});
        world.objects().setShape(plank, Collider::rect({100, 4}), {{0, 0}, 45});
        world.objects().create({.box = {20, -30, 10, 10}});
        world.step();
        QVERIFY(world.contacts().pairs().empty() && world.shapeCounts() == (ShapeCounts{1, 1}));

        // The bounds are the same at both angles.
        world.objects().setSpin(plank, -90 * stepsPerSecond);
        world.step();
        QCOMPARE(world.contacts().begun().size(), 1U);
        world.step();
        QCOMPARE(world.contacts().ended().size(), 1U);
    }

    void aBadPoseOrQueryIsRefusedAndChangesNothing()
    {
        CollisionWorld world;
        ObjectStore& objects = world.objects();
        const ObjectId ball = objects.create({});
        objects.setShape(ball, Collider::circle(4), {{10, 10}});
        const float nan = std::nanf("");
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.moveToPose(ball, {{}, nan}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.jumpToPose(ball, {{nan, 0}}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.setSpin(ball, nan));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.resize(ball, {2, 2}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.setSpin(objects.create({}), 1));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, queryRay(world, {}, {nan, 0}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, queryBox(world, {0, 0, -1, 1}));
        QVERIFY(objects[ball].box == (Box{6, 6, 8, 8}) && objects.poseOf(ball) == (shapes::Pose{{10, 10}}));
    }
};

BROADSCOPE_SUITE(ShapedWorldTest)

}  // namespace broadscope::test

#include "shaped_world_test.moc"
