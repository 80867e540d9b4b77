// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <array>
#include <vector>

namespace frozen {

static_assert(packed::stepOf(3) - packed::stepOfZero == 3 && packed::mostLanes >= 1);

/// Finds a scene's pairs with the packed strategy's own parts.
inline void checkPackedParts()
{
    using namespace packed;
    CollisionWorld world;
    addRocks(world);
    world.findPairs();
    world.beginStep();
    world.move();
    const Scene& scene = world.scene();

    const Survey survey(scene, scene.objects.visited());
    const RowLayout layout = survey.layout(Survey::rowsToSweep);
    CHECK(survey.middleWidth() == 20 && survey.crowdThatOnlyAsks().empty() &&
          survey.usualLargest(TypeSet::all()) >= 20);
    CHECK(layout.height() >= 20 && Survey::rowsToProbe > 0);
    const RowLayout fixed(10, 4);
    CHECK(fixed.shelves() == 4 && fixed.shelfOf(6) == 2 && fixed.rowsBetween(1, 21).count == 3);
    CHECK(fixed.shelfOfPair(1, 21) == fixed.shelfOf(fixed.rowAt(21)));

    const EntryMaker maker(scene);
    std::vector<Entry> entries(100);
    for (Slot slot = 0; slot < 100; ++slot) maker.make(slot, scene.objects.inSlot(slot), &entries[slot]);
    CHECK(maker.allAreExact() && entries[7].tag.id() == scene.objects.idOf(7) && entries[7].tag.type() == rock);
    CHECK(entries[7].bounds.right == Bounds::of(scene.objects.inSlot(7).box).right);
    std::array<RowBins, 1> bins;
    bins[0].reset(layout);
    bins[0].deal(entries);

    const SearchPolicy policy;
    WorkCounts counts;
    std::vector<Pair> pairs;
    PairSearch search(scene, policy, counts, pairs, nullptr);
    Shelves shelves;
    Scratch scratch;
    Harvest harvest;
    shelves.prepare(layout, bins, Shelves::Keeping::AllRows);
    harvest.begin(search, true);
    const auto [first, end] = shelves.shareOf(0, 1);
    for (std::uint32_t shelf = first; shelf < end; ++shelf) {
        shelves.sortRow(shelf, bins, 0, scratch);
        shelves.sweepRow(shelf, harvest);
    }
    harvest.deliver(search);
    CHECK(!shelves.empty() && shelves.layout().shelves() == layout.shelves() && harvest.doubtful().empty());
    CHECK(slotsOf(pairs) == expectedPairs(scene.objects) && counts.pairsFound == pairs.size());

    Occupancy occupancy;
    shelves.markIn(occupancy, 4, scratch);
    CHECK(occupancy.mayOverlap(Box::around(scene.objects.inSlot(0).box.centre(), {2, 2})));
    CHECK(Shelves::Keeping::OneRowAHand != Shelves::Keeping::AllRows && !vectorTarget().empty());
}

inline void checkPackedGroups()
{
    CollisionWorld world({}, {.strategy = Strategy::Packed});
    addRocks(world);
    const ObjectId loner = world.objects().create({.type = shot});
    world.step();
    const auto& strategy = dynamic_cast<const Packed&>(world.broadPhase());
    CHECK(strategy.groupOf(0, world.scene()) == PackedGroup::Moving && strategy.rowHeightOf(PackedGroup::Moving) > 0);
    CHECK(strategy.groupOf(loner.slot, world.scene()) == PackedGroup::None);
    CHECK(PackedGroup::Asking < PackedGroup::Still && PackedGroup::StillWide < PackedGroup::StillWidest);
}

}  // namespace frozen
