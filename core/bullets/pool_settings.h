#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/objects/ids.h"
#include "core/shapes/collider.h"

#include <optional>

namespace broadscope {

enum class WhenFull : std::uint8_t {
    Refuse,  ///< The shot is not fired.
    Oldest,  ///< The oldest bullet in flight gives up its slot.
    Grow,    ///< The pool gains a slot.
};

constexpr auto namesOf(WhenFull /*tag*/)
{
    return nameList("refuse", "oldest", "grow");
}

struct PoolSettings {
    TypeId type{};
    Vec2 size{4, 4};
    std::uint32_t capacity = 32;
    WhenFull whenFull = WhenFull::Refuse;
    Frames lifetime = 0;  ///< How many frames a bullet is in, at most. 0: no limit.
    bool pooled = true;   ///< False creates and destroys an object for every shot. The bullets fly the same.
    TypeSet stopsOn;
    std::optional<shapes::Collider> shape;  ///< The bullets' true shape, in place of a box of `size`.

    friend bool operator==(const PoolSettings&, const PoolSettings&) = default;
};

/// Totals so far. Every bullet fired is live, or was retired as hit, offscreen, expired or recycled.
struct PoolCounts {
    std::uint64_t capacity = 0;
    std::uint64_t live = 0;
    std::uint64_t highWater = 0;
    std::uint64_t fired = 0;
    std::uint64_t refused = 0;
    std::uint64_t hit = 0;
    std::uint64_t offscreen = 0;
    std::uint64_t expired = 0;
    std::uint64_t recycled = 0;
    std::uint64_t created = 0;  ///< Objects made: what pooling saves.

    friend constexpr bool operator==(const PoolCounts&, const PoolCounts&) = default;
};

}  // namespace broadscope
