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

/// A built-in way for an object to move. By default the object drifts at its own velocity.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::Drift;
    float speed = 90;           ///< In pixels a second.
    Vec2 to{96, 0};             ///< The far end of a patrol, relative to the start.
    float range = 96;           ///< The radius of a wander or an orbit, or how far a chaser can see.
    float jump = 96;            ///< A platform player's jump height in pixels.
    std::optional<Key> target;  ///< The object to chase. By default it is the nearest player.

    [[nodiscard]] bool isPlayer() const
    {
        return kind == BehaviourKind::PlatformPlayer || kind == BehaviourKind::TopDownPlayer;
    }

    /// Returns true if the behaviour sets the object's velocity on every step.
    [[nodiscard]] bool steers() const { return kind != BehaviourKind::Drift && kind != BehaviourKind::Still; }

    [[nodiscard]] bool hasRange() const
    {
        return kind == BehaviourKind::Wander || kind == BehaviourKind::Chase || kind == BehaviourKind::Orbit;
    }

    friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

}  // namespace broadscope
