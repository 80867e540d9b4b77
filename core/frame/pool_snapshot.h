#pragma once

#include "core/broadphase/work_counts.h"
#include "core/bullets/bullet_pool.h"
#include "core/frame/identity.h"

namespace broadscope {

/// One bullet pool as a frame left it, with the bullets that were fired and freed during the frame.
struct PoolSnapshot {
    struct Place {
        Identity bullet;  ///< The one in it now, or the last one.
        Slot slot = 0;
        std::uint32_t lives = 0;
        bool live = false;
        std::optional<Identity> object;  ///< In a captured game, whose bullets have ids of their own.

        friend bool operator==(const Place&, const Place&) = default;
    };

    struct Spawn {
        Identity bullet;
        PoolSlot place = 0;
        std::optional<Identity> object;  ///< As in `Place`.

        friend bool operator==(const Spawn&, const Spawn&) = default;
    };

    /// A slot being freed.
    struct Despawn {
        Identity bullet;
        PoolSlot place = 0;
        Slot slot = 0;
        Frames age = 0;
        Retirement why = Retirement::Hit;
        std::vector<Slot> contacts;  ///< Its contact list at that moment.

        friend bool operator==(const Despawn&, const Despawn&) = default;
    };

    Key weapon{};
    Box muzzle;
    PoolCounts counts;
    Count refusedNow = 0;
    std::vector<Place> places;
    std::vector<Spawn> spawns;
    std::vector<Despawn> despawns;
    std::vector<PoolSlot> freeList;  ///< Its last slot is the next to be fired. A captured game has none.

    friend bool operator==(const PoolSnapshot&, const PoolSnapshot&) = default;
};

}  // namespace broadscope
