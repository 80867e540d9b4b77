#pragma once

#include "core/bullets/bullet_pool.h"

namespace broadscope {

/// The decisions of a pool that are easy to get wrong, each made the right way.
/// `core/faults` replaces them one at a time, to show what goes wrong.
class PoolPolicy {
public:
    virtual ~PoolPolicy() = default;

    /// Clears a retired bullet's contacts. If they survived, the next bullet would still "touch" the old wall and die
    /// on its first frame.
    virtual void forgetContacts(ContactList& contacts) const { contacts.clear(); }

    /// Returns true if the bullet has left the view, by any of its four sides.
    [[nodiscard]] virtual bool isOffscreen(const Box& bullet, const Box& view) const
    {
        return whollyOutside(bullet, view);
    }

    /// Retires a bullet that has hit something. It does so once, however many things were hit.
    virtual void retireHit(BulletPool& pool, PoolSlot slot) const { pool.retire(slot, Retirement::Hit); }
};

}  // namespace broadscope
