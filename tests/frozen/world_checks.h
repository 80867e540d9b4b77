// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <memory>
#include <stdexcept>

namespace frozen {

inline void checkObjectStore()
{
    ObjectStore objects;
    const ObjectId id = objects.create({.box = {0, 0, 4, 4}, .velocity = {120, 0}});
    objects.rememberPositions();
    moveByVelocity(objects);
    CHECK(objects[id].box.x == 2 && objects[id].travelled() && objects[id].path().from == Vec2{});
    objects.moveTo(id, {99, 0});
    applyEdges(objects, {{0, 0, 100, 100}, Edges::Bounce});
    CHECK(objects[id].box.x == 96 && objects[id].velocity.x == -120);
    objects.jumpTo(id, {10, 10});
    objects.carryBy(id, {1, 1});
    objects.resize(id, {6, 6});
    objects.retype(id, shot);
    objects.setVelocity(id, {});
    objects.setMotion(id, MovedBy::Caller, AtEdge::Stop);
    objects.disturb(id);
    CHECK(objects.inSlot(id.slot).box == Box{11, 11, 6, 6} && objects.typeIn(id.slot) == shot);
    CHECK(objects.hasMoved(id.slot) && objects.changed().size() == 1 && objects.idOf(id.slot) == id);
    objects.setActive(id, false);
    CHECK(objects.size() == 1 && objects.activeCount() == 0 && objects.visited().empty());

    const ObjectId renewed = objects.renew(id, {});
    CHECK(renewed.slot == id.slot && objects.contains(renewed) && !objects.contains(id));
    objects.destroy(renewed);
    bool threw = false;
    try {
        objects.destroy(renewed);
    } catch (const std::out_of_range&) {
        threw = true;
    }
    CHECK(threw);
}

inline void checkStrategies()
{
    for (const BroadPhaseSettings& settings : {BroadPhaseSettings{.strategy = Strategy::Brute},
                                               {.strategy = Strategy::Sweep},
                                               {.strategy = Strategy::Packed, .threads = 2},
                                               {.pcl = PclRung::Uncached},
                                               {.pcl = PclRung::PerNode},
                                               {.pcl = PclRung::Dirty},
                                               {.pcl = PclRung::NoCopy},
                                               {.cellSize = 24, .pcl = PclRung::Linked}}) {
        CollisionWorld world({{0, 0, 320, 320}, Edges::Bounce}, settings);
        addRocks(world);
        for (int frame = 0; frame < 10; ++frame) {
            world.step();
            CHECK(!world.contacts().pairs().empty() &&
                  slotsOf(world.contacts().pairs()) == expectedPairs(world.objects()));
        }
        const BroadPhase* strategy = &world.broadPhase();
        CHECK(world.settings() == settings && world.counts().active == 100);
        CHECK((dynamic_cast<const BruteForce*>(strategy) != nullptr) == (settings.strategy == Strategy::Brute));
        CHECK((dynamic_cast<const SortAndSweep*>(strategy) != nullptr) == (settings.strategy == Strategy::Sweep));
        CHECK(funnelOf(world.scene(), world.counts()).allSlots == 100 * 99 / 2);
    }
}

inline void checkContacts()
{
    CollisionWorld world;
    world.setSpace({.bounds = {0, 0, 200, 200}});
    world.setSettings({.cellSize = 16});
    world.setInteraction({rock, shot}, true);
    world.setSwept(shot, true);
    const ObjectId wall = world.objects().create({rock, {50, 0, 2, 100}});
    const ObjectId bullet = world.objects().create({shot, {0, 10, 2, 2}, {6000, 0}});
    world.findPairs();
    world.beginStep();
    world.move();
    world.searchForPairs();
    world.trackContacts();
    const ContactTracker& contacts = world.contacts();
    CHECK(contacts.begun().size() == 1 && contacts.stayed().empty());
    for (const Pair& pair : contacts.begun()) CHECK(pair.a == wall && pair.b == bullet && pair.inPassing);
    world.step();
    CHECK(contacts.pairs().empty() && contacts.ended().size() == 1);

    int cellsOn = 0;
    const TypeMatrix& matrix = world.scene().matrix;
    forEachCell(2, [&](TypePair cell) { cellsOn += matrix.interacts(cell) ? 1 : 0; });
    CHECK(cellsOn == 1 && matrix.interactsWithAny(rock) && world.scene().swept.contains(shot));
}

/// A user's own strategy. It overrides only the functions that were pure in 0.1.0.
class EveryPair final : public BroadPhase {
public:
    void file(const Scene& scene, WorkCounts& counts) override { counts.refiled = m_slots = scene.objects.slotCount(); }

    void propose(PairSearch& search) override
    {
        search.forEachCurious([&](Slot asker) {
            search.beginQuery(asker);
            for (Slot other = 0; other < m_slots; ++other) {
                if (search.scene().takesPart(search.scene().objects.inSlot(other))) search.consider(asker, other);
            }
        });
    }

    bool adopt(const BroadPhaseSettings& /*settings*/, const Space& /*space*/) override { return true; }

private:
    Slot m_slots = 0;
};

inline void checkOwnBroadPhase()
{
    const BroadPhaseMaker maker = [](const BroadPhaseSettings&, const Space&, SearchPolicy&) {
        return std::unique_ptr<BroadPhase>(std::make_unique<EveryPair>());
    };
    CollisionWorld world({}, {}, maker);
    addRocks(world);
    world.step();
    CHECK(slotsOf(world.contacts().pairs()) == expectedPairs(world.objects()) && world.counts().refiled == 100);

    SearchPolicy policy;
    CHECK(makeBroadPhase({.strategy = Strategy::Sweep}, {}, policy)->adopt({.strategy = Strategy::Sweep}, {}));
}

/// A user's own policy. It overrides every hook, and reports each pair of moving objects from both sides.
class AskTwice final : public SearchPolicy {
public:
    GridLayout layOut(float cellSize, const Space& space) const override { return {2 * cellSize, space}; }
    NodeBlock footprintOf(const Path& reach, const GridLayout& layout) const override
    {
        return SearchPolicy::footprintOf(reach, layout);
    }
    std::span<const Slot> evictions(const Scene& scene) override { return SearchPolicy::evictions(scene); }
    bool feeds(NodeKey neighbour, NodeKey root) const override { return SearchPolicy::feeds(neighbour, root); }
    bool tellsDependants(NodeKey dirty, bool emptied) override { return SearchPolicy::tellsDependants(dirty, emptied); }
    bool readsDirtyFlags(NodeKey root, const GridLayout& layout) override
    {
        return SearchPolicy::readsDirtyFlags(root, layout);
    }
    bool keepsStillPairs() const override { return true; }
    bool asksOnce() const override { return false; }
};

struct SearchCounter final : SearchObserver {
    WorkCounts seen;
    int filings = 0;

    void filed() override { ++filings; }
    void queryBegins(Slot /*asker*/) override { ++seen.curious; }
    void pclRebuilt() override { ++seen.pclRebuilds; }
    void overlapsTested(Slot /*asker*/, std::span<const Slot> others) override { seen.overlapTests += others.size(); }
};

inline void checkSearchHooks()
{
    SearchCounter counter;
    CollisionWorld world;
    addRocks(world);
    world.setPolicy(std::make_unique<AskTwice>());
    world.setObserver(&counter);
    world.step();
    CHECK(dynamic_cast<const Grid&>(world.broadPhase()).layout().cellSize() == 128);
    CHECK(world.counts().pairsFound == 2 * expectedPairs(world.objects()).size());
    CHECK(counter.filings == 1 && counter.seen.curious == 100);
    CHECK(counter.seen.overlapTests == world.counts().overlapTests);
    CHECK(counter.seen.pclRebuilds == world.counts().pclRebuilds && counter.seen.pclRebuilds > 0);
}

}  // namespace frozen
