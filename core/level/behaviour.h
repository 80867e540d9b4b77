#pragma once

#include "core/base/enum_names.h"
#include "core/geometry/vec2.h"
#include "core/level/key.h"

#include <optional>

namespace broadscope {

enum class BehaviourKind : std::uint8_t { Drift, Still, Patrol, Wander, Chase, Orbit, PlatformPlayer, TopDownPlayer };

constexpr auto namesOf(BehaviourKind /*tag*/)
{
    return nameList("drift", "still", "patrol", "wander", "chase", "orbit", "platform-player", "top-down-player");
}

/// What moves an object, without code. The default lets it drift at its own velocity.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::Drift;
    float speed = 90;           ///< Pixels a second.
    Vec2 to{96, 0};             ///< Patrol: the far end of the beat, from the start.
    float range = 96;           ///< Wander: how far from the start. Chase: how far it sees. Orbit: the radius.
    float jump = 96;            ///< Platform player: pixels high.
    std::optional<Key> target;  ///< Chase: whom. By default the nearest player.

    [[nodiscard]] bool isPlayer() const
    {
        return kind == BehaviourKind::PlatformPlayer || kind == BehaviourKind::TopDownPlayer;
    }

    /// Whether it sets the object's velocity on every step.
    [[nodiscard]] bool steers() const { return kind != BehaviourKind::Drift && kind != BehaviourKind::Still; }

    [[nodiscard]] bool hasRange() const
    {
        return kind == BehaviourKind::Wander || kind == BehaviourKind::Chase || kind == BehaviourKind::Orbit;
    }

    friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

}  // namespace broadscope
