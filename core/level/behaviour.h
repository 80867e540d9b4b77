#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/geometry/vec2.h"
#include "core/level/key.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace broadscope {

enum class BehaviourKind : std::uint8_t { Drift, Still, Patrol, Wander, Chase, Orbit, PlatformPlayer, TopDownPlayer };

constexpr auto namesOf(BehaviourKind /*tag*/)
{
    return nameList("drift", "still", "patrol", "wander", "chase", "orbit", "platform-player", "top-down-player");
}

/// How a player responds to the keys, besides its speed and its jump height. The defaults are those of version 1.
struct PlayerTuning {
    float acceleration = 0;   ///< In pixels a second for each second. With 0, it is at full speed at once.
    float timeToTop = 0;      ///< The seconds that a jump rises for. With 0, the world's gravity decides.
    float jumpRelease = 1;    ///< The share of its upward speed that it keeps when the jump key is let go.
    float airControl = 1;     ///< How well it steers in the air, from 0 to 1.
    Frames coyoteFrames = 4;  ///< How long it can still jump after it has run off a ledge.
    std::uint32_t extraJumps = 0;
    float fallSpeed = 0;  ///< The fastest that it falls. With 0, there is no limit.

    static constexpr std::uint32_t mostExtraJumps = 9;
    static constexpr Frames mostCoyoteFrames = 60;
    static constexpr float shortestTimeToTop = 0.05F;

    friend constexpr bool operator==(const PlayerTuning&, const PlayerTuning&) = default;
};

/// A built-in way for an object to move. By default the object drifts at its own velocity.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::Drift;
    float speed = 90;           ///< In pixels a second.
    Vec2 to{96, 0};             ///< The far end of a patrol, relative to the start.
    float range = 96;           ///< The radius of a wander or an orbit, or how far a chaser can see.
    float jump = 96;            ///< A platform player's jump height in pixels.
    std::optional<Key> target;  ///< The object to chase. By default it is the nearest player.
    std::vector<Vec2> via;      ///< The points that a patrol passes on its way to `to`, relative to the start.
    PlayerTuning tuning;

    /// Returns the gravity that a platform player feels in a world with this much.
    [[nodiscard]] float gravityIn(float world) const
    {
        if (tuning.timeToTop <= 0 || jump <= 0) return world;
        const float time = std::max(tuning.timeToTop, PlayerTuning::shortestTimeToTop);
        return 2 * jump / (time * time);
    }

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
