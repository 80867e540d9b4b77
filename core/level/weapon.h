#pragma once

#include "core/bullets/pattern.h"
#include "core/bullets/pool_settings.h"
#include "core/bullets/trigger.h"
#include "core/geometry/box.h"
#include "core/level/extras.h"
#include "core/level/key.h"
#include "core/physics/body.h"

namespace broadscope {

/// Where a weapon points. Its velocity always gives the speed.
enum class Aim : std::uint8_t {
    Fixed,   ///< Along its velocity.
    Facing,  ///< The way that its owner faces.
    Player,  ///< At the nearest player.
};

constexpr auto namesOf(Aim /*tag*/)
{
    return nameList("fixed", "facing", "player");
}

struct Weapon {
    Key key{};
    std::string id;
    std::optional<Key> owner;  ///< The object that it rides on.
    Vec2 at;                   ///< A new bullet's top-left corner; with an owner, the offset from its middle.
    Vec2 velocity{600, 0};
    Aim aim = Aim::Fixed;
    BodyKind body = BodyKind::Dynamic;  ///< Of its bullets: dynamic or none.
    PoolSettings pool;
    TriggerSettings trigger;
    Pattern pattern;
    Extras extras;

    /// Where a new bullet is, given its owner's box if it has one.
    [[nodiscard]] Box muzzle(const std::optional<Box>& ownerBox) const
    {
        return ownerBox ? Box::around(ownerBox->centre() + at, pool.size) : Box::at(at, pool.size);
    }

    friend bool operator==(const Weapon&, const Weapon&) = default;
};

}  // namespace broadscope
