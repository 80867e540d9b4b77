#pragma once

#include "core/broadphase/area.h"
#include "core/broadphase/pair_search.h"

#include <bit>

namespace broadscope {

/// Runs the queries of a strategy that files an object in several places, and so may find it several times.
class CandidateList {
public:
    /// Calls `find(area, add)` for each area of each curious object, and proposes once each slot that is added.
    template <typename Find>
    void propose(PairSearch& search, Find find)
    {
        const Scene& scene = search.scene();
        m_isListed.assign(scene.objects.slotCount(), 0);
        m_slots.reserve(std::bit_ceil(m_isListed.size()));
        const auto add = [this](Slot slot) {
            if (m_isListed[slot] == 0) m_slots.push_back(slot);
            m_isListed[slot] = 1;
        };
        search.forEachCurious([&](Slot querier) {
            m_slots.clear();
            search.beginQuery(querier);
            forEachArea(scene.reach(scene.objects.inSlot(querier)), scene.space,
                        [&](const Area& area) { find(area, add); });
            search.consider(querier, m_slots);
            for (const Slot slot : m_slots) m_isListed[slot] = 0;
        });
    }

private:
    std::vector<Slot> m_slots;
    std::vector<std::uint8_t> m_isListed;  ///< By slot.
};

}  // namespace broadscope
