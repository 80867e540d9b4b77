#pragma once

#include "core/bullets/pattern.h"
#include "core/bullets/pool_settings.h"
#include "core/bullets/trigger.h"
#include "core/geometry/box.h"
#include "core/level/extras.h"
#include "core/level/key.h"
#include "core/physics/body.h"

namespace broadscope {

/// The direction in which a weapon fires. The speed always comes from the weapon's velocity.
enum class Aim : std::uint8_t {
    Fixed,   ///< Fires along the weapon's velocity.
    Facing,  ///< Fires in the direction that the owner faces.
    Player,  ///< Fires at the nearest player.
};

constexpr auto namesOf(Aim /*tag*/)
{
    return nameList("fixed", "facing", "player");
}

struct Weapon {
    Key key{};
    std::string id;
    std::optional<Key> owner;  ///< The object that carries the weapon.
    Vec2 at;  ///< A new bullet's top-left corner or, with an owner, its offset from the owner's centre.
    Vec2 velocity{600, 0};
    Aim aim = Aim::Fixed;
    BodyKind body = BodyKind::Dynamic;  ///< The body of each bullet: dynamic or none.
    PoolSettings pool;
    TriggerSettings trigger;
    Pattern pattern;
    Extras extras;

    /// Returns a new bullet's box. `ownerBox` is the owner's box, if the weapon has an owner.
    [[nodiscard]] Box muzzle(const std::optional<Box>& ownerBox) const
    {
        return ownerBox ? Box::around(ownerBox->centre() + at, pool.size) : Box::at(at, pool.size);
    }

    friend bool operator==(const Weapon&, const Weapon&) = default;
};

}  // namespace broadscope
