#pragma once

#include "core/broadphase/broad_phase.h"

namespace broadscope {

/// Everything is a candidate for everything. Only the filters save work.
class BruteForce final : public BroadPhase {
public:
    void file(const Scene& /*scene*/, WorkCounts& /*counts*/) override {}

    void propose(PairSearch& search) override
    {
        search.forEachCurious([&](Slot asker) {
            search.beginQuery(asker);
            for (const Slot other : search.scene().objects.visited()) {
                if (search.scene().takesPart(search.scene().objects.inSlot(other))) search.consider(asker, other);
            }
        });
    }

    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& /*space*/) override
    {
        return settings.strategy == Strategy::Brute;
    }
};

}  // namespace broadscope
