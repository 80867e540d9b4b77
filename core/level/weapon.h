#pragma once

#include "core/bullets/pattern.h"
#include "core/bullets/pool_settings.h"
#include "core/bullets/trigger.h"
#include "core/geometry/box.h"
#include "core/level/extras.h"
#include "core/level/key.h"
#include "core/level/true_shape.h"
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
    /// A new bullet's top-left corner, or the origin of its shape. With an owner, it is the offset of the bullet's
    /// centre or origin from the owner's centre.
    Vec2 at;
    Vec2 velocity{600, 0};
    Aim aim = Aim::Fixed;
    BodyKind body = BodyKind::Dynamic;  ///< The body of each bullet: dynamic or none.
    PoolSettings pool;
    TriggerSettings trigger;
    Pattern pattern;
    Extras extras;
    TrueShape shape;  ///< The bullets' true shape, or empty for boxes. Change it only through `setShape`.

    /// Gives the bullets a true shape. With an empty one, they become boxes the size of its bounds.
    void setShape(TrueShape newShape)
    {
        shape = std::move(newShape);
        pool.shape = shape ? std::optional(shape.collider()) : std::nullopt;
        if (shape) pool.size = shape.boundsAt({}).size();
    }

    /// Returns `Shot::at` for a new bullet. `ownerBox` is the owner's box, if the weapon has an owner.
    [[nodiscard]] Vec2 shotAt(const std::optional<Box>& ownerBox) const
    {
        if (!ownerBox) return at;
        return shape ? ownerBox->centre() + at : Box::around(ownerBox->centre() + at, pool.size).position();
    }

    /// Returns a new bullet's box.
    [[nodiscard]] Box muzzle(const std::optional<Box>& ownerBox) const
    {
        return shape ? shape.boundsAt({shotAt(ownerBox)}) : Box::at(shotAt(ownerBox), pool.size);
    }

    friend bool operator==(const Weapon&, const Weapon&) = default;
};

}  // namespace broadscope
