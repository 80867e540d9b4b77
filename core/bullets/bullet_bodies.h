#pragma once

#include "core/bullets/pool_settings.h"

namespace broadscope {

/// Gives bullets bodies in a physics library, which the engine itself knows nothing of.
/// Never called from inside that library's step.
class BulletBodies {
public:
    virtual ~BulletBodies() = default;

    virtual void create(Slot bullet, const PoolSettings& settings) = 0;
    /// Places the body where the bullet is, and enables it.
    virtual void activate(Slot bullet, const PoolSettings& settings) = 0;
    /// Parks the body out of the way, and disables it.
    virtual void deactivate(Slot bullet) = 0;
    virtual void destroy(Slot bullet) = 0;
};

}  // namespace broadscope
