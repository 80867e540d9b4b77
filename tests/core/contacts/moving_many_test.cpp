#include "core/base/random.h"
#include "core/contacts/collision_world.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// `ObjectStore::moveTo` for many objects, against moving them one by one.
class MovingManyTest : public QObject {
    Q_OBJECT

    static CollisionWorld worldOf(std::size_t objects, std::uint32_t threads)
    {
        CollisionWorld world({}, {.strategy = Strategy::Packed, .threads = threads});
        forEachCell(2, [&](TypePair cell) { world.setInteraction(cell, true); });
        Random random(1);
        for (std::size_t i = 0; i < objects; ++i)
            world.objects().create(
                {typeAt(i % 300 < 9 ? 1 : 0), {random.between(0, 1500), random.between(0, 1500), 9, 9}});
        world.findPairs();
        return world;
    }

    static std::vector<ObjectId> idsIn(const ObjectStore& objects)
    {
        std::vector<ObjectId> ids;
        ids.reserve(objects.slotCount());
        for (Slot slot = 0; slot < objects.slotCount(); ++slot) ids.push_back(objects.idOf(slot));
        return ids;
    }

    static bool areAlike(const ObjectStore& one, const ObjectStore& other)
    {
        return std::ranges::equal(one.movedByType(), other.movedByType()) &&
               std::ranges::all_of(one.order(), [&](Slot slot) {
                   const Object& a = one.inSlot(slot);
                   const Object& b = other.inSlot(slot);
                   return a.box == b.box && a.from == b.from && a.moved == b.moved && one.hasMoved(slot) == b.moved;
               });
    }

    static void meddle(ObjectStore& objects, Slot slot, int frame)
    {
        const ObjectId id = objects.idOf(slot);
        if (frame % 4 == 0) objects.setActive(id, !objects[id].active);
        if (frame % 4 == 1) objects.setShape(id, shapes::Collider::circle(5), {objects[id].box.position()});
        if (frame % 4 == 2) objects.moveTo(id, {7, 7});
        if (frame % 4 == 3) objects.renew(id, {.box = {50, 50, 9, 9}});
    }

    /// Most objects take a small step. This share of them goes back to where it came from, or far away.
    static std::vector<Vec2> nextCorners(const ObjectStore& objects, std::span<const ObjectId> ids, float unusualShare,
                                         Random& random)
    {
        std::vector<Vec2> corners;
        corners.reserve(ids.size());
        for (const ObjectId id : ids) {
            const Object& object = objects[id];
            const Vec2 unusual = random.chance(0.5F) ? object.from : -object.from;
            corners.push_back(random.chance(unusualShare) ? unusual : object.box.position() + Vec2{1, 0.5F});
        }
        return corners;
    }

private Q_SLOTS:
    void itIsTheSameAsMovingEach()
    {
        for (const std::uint32_t threads : {1U, 3U}) {
            CollisionWorld each = worldOf(7000, 1);
            CollisionWorld many = worldOf(7000, threads);
            Random random(2);
            for (int frame = 0; frame < 24; ++frame) {
                const Slot odd = random.below(7000);
                for (CollisionWorld* world : {&each, &many}) {
                    if (frame % 7 != 6) world->beginStep();
                    meddle(world->objects(), odd, frame);
                }
                std::vector<ObjectId> ids = idsIn(each.objects());
                if (frame % 5 == 2) std::erase_if(ids, [&](ObjectId /*id*/) { return random.chance(0.3F); });
                // Out of order, and with some objects twice.
                for (int i = 0; frame % 5 == 4 && i < 500; ++i)
                    ids[random.below(ids.size())] = ids[random.below(ids.size())];
                const std::vector<Vec2> corners =
                    nextCorners(each.objects(), ids, frame % 5 == 4 ? 0.3F : 0.003F, random);
                for (std::size_t i = 0; i < ids.size(); ++i) each.objects().moveTo(ids[i], corners[i]);
                many.objects().moveTo(ids, corners);
                QVERIFY2(areAlike(many.objects(), each.objects()), qPrintable(QString("frame %1").arg(frame)));
                each.findPairs();
                many.findPairs();
                QVERIFY(std::ranges::equal(many.contacts().pairs(), each.contacts().pairs()));
            }
        }
    }

    void boxesThatStayPutAreNotFiledAgain()
    {
        CollisionWorld world = worldOf(500, 1);
        const std::vector<ObjectId> ids = idsIn(world.objects());
        std::vector<Vec2> corners;
        corners.reserve(ids.size());
        for (const ObjectId id : ids) corners.push_back(world.objects()[id].box.position());
        corners[77].x += 1;
        world.beginStep();
        world.objects().moveTo(ids, corners);
        QVERIFY(std::ranges::equal(world.objects().changed(), std::array{77U}));
    }

    void badInputMovesNothing()
    {
        for (const std::uint32_t threads : {1U, 2U}) {
            CollisionWorld world = worldOf(5000, threads);
            ObjectStore& objects = world.objects();
            const std::vector<ObjectId> ids = idsIn(objects);
            const std::vector<Vec2> corners(ids.size(), {1, 2});
            objects.destroy(ids[4000]);
            const ObjectStore before = objects;
            QVERIFY_THROWS_EXCEPTION(std::out_of_range, objects.moveTo(ids, corners));
            QVERIFY(areAlike(objects, before));

            std::vector<ObjectId> living = ids;
            living[4000] = objects.create({});
            const ObjectStore filled = objects;
            QVERIFY_THROWS_EXCEPTION(std::out_of_range, objects.moveTo(ids, corners));
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.moveTo(living, std::span(corners).first(10)));
            for (const std::size_t place : {0U, 3001U, 4999U}) {
                std::vector<Vec2> bad = corners;
                bad[place].y = place == 0 ? std::numeric_limits<float>::infinity() : std::nanf("");
                QVERIFY_THROWS_EXCEPTION(std::invalid_argument, objects.moveTo(living, bad));
            }
            living.back() = {9999, 1};
            QVERIFY_THROWS_EXCEPTION(std::out_of_range, objects.moveTo(living, corners));
            QVERIFY(areAlike(objects, filled));
        }
    }
};

BROADSCOPE_SUITE(MovingManyTest)

}  // namespace broadscope::test

#include "moving_many_test.moc"
