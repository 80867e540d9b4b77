#include "core/broadphase/funnel.h"

#include <array>

namespace broadscope {
namespace {

Count pairsAmong(Count objects)
{
    return objects < 2 ? 0 : objects * (objects - 1) / 2;
}

struct HeadCount {
    Count all = 0;
    Count still = 0;

    void add(bool isStill)
    {
        ++all;
        if (isStill) ++still;
    }

    [[nodiscard]] Count testsWithin() const { return pairsAmong(all) - pairsAmong(still); }
    [[nodiscard]] Count testsWith(const HeadCount& other) const { return all * other.all - still * other.still; }
};

}  // namespace

Funnel funnelOf(const Scene& scene, const WorkCounts& counts)
{
    HeadCount everyone;
    std::array<HeadCount, limits::types> byType{};
    std::size_t types = 0;
    for (const Slot slot : scene.objects.visited()) {
        const Object& object = scene.objects.inSlot(slot);
        if (!scene.takesPart(object)) continue;
        const bool still = scene.filters.moving && !object.moved;
        everyone.add(still);
        byType[indexOf(object.type)].add(still);
        types = std::max(types, indexOf(object.type) + 1);
    }

    Count interacting = 0;
    forEachCell(types, [&](TypePair cell) {
        if (scene.filters.matrix && !scene.matrix.interacts(cell)) return;
        const HeadCount& first = byType[indexOf(cell.first())];
        interacting +=
            cell.first() == cell.second() ? first.testsWithin() : first.testsWith(byType[indexOf(cell.second())]);
    });
    return {.allSlots = pairsAmong(scene.objects.size()),
            .active = pairsAmong(everyone.all),
            .moving = everyone.testsWithin(),
            .interacting = interacting,
            .tested = counts.overlapTests,
            .overlapping = counts.pairsFound};
}

}  // namespace broadscope
