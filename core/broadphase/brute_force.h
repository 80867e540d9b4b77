#pragma once

#include "core/broadphase/broad_phase.h"

namespace broadscope {

/// Everything is a candidate for everything. Only the filters save work.
class BruteForce final : public BroadPhase {
public:
    void file(const Scene& scene, WorkCounts& /*counts*/) override
    {
        m_everyone.clear();
        m_everyone.reserve(std::bit_ceil(scene.objects.slotCount()));
        for (const Slot slot : scene.objects.visited()) {
            if (scene.takesPart(scene.objects.inSlot(slot))) m_everyone.push_back(slot);
        }
    }

    void propose(PairSearch& search) override
    {
        search.forEachCurious([&](Slot querier) {
            search.beginQuery(querier);
            search.consider(querier, m_everyone);
        });
    }

    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& /*space*/) override
    {
        return settings.strategy == Strategy::Brute;
    }

private:
    std::vector<Slot> m_everyone;
};

}  // namespace broadscope
