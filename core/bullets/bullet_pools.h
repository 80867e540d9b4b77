#pragma once

#include "core/broadphase/pair.h"
#include "core/bullets/pool_policy.h"

#include <deque>
#include <memory>
#include <unordered_set>

namespace broadscope {

/// All the pools of one world. It knows which objects are bullets, and cleans up after a step.
class BulletPools {
public:
    /// `objects` must outlive the pools.
    explicit BulletPools(ObjectStore& objects) : m_objects(objects), m_context{objects, m_policy.get()} {}
    BulletPools(const BulletPools&) = delete;
    BulletPools& operator=(const BulletPools&) = delete;

    /// Replaces the correct policy, to make mistakes on purpose. Throws `std::invalid_argument` for null.
    void setPolicy(std::unique_ptr<PoolPolicy> policy);

    /// Sets the observer, which is not owned. Null removes it.
    void setObserver(PoolObserver* observer) { m_context.observer = observer; }

    /// Adds a pool, whose address stays the same until it is removed. Fire it through `BulletPools::fire`.
    BulletPool& addPool(const PoolSettings& settings, BulletBodies* bodies = nullptr);
    void removePool(const BulletPool& pool);

    /// Returns the new bullet, or nothing if the pool refuses. Throws `std::invalid_argument` if the pool has been
    /// removed, or the shot is not finite.
    std::optional<ObjectId> fire(BulletPool& pool, const Shot& shot);

    [[nodiscard]] bool isLiveBullet(ObjectId id) const;

    /// Returns true if `other` is the owner of a live bullet.
    [[nodiscard]] bool isOwnedBy(ObjectId bullet, ObjectId other) const;

    /// Names the object that fired a bullet. The two may still be a pair, but the bullet never hits it. This and the
    /// next three functions ignore an id that is not a live bullet's.
    void setOwner(ObjectId bullet, ObjectId owner);
    void retire(ObjectId bullet, Retirement why);
    void beginTouch(ObjectId bullet, ObjectId other);
    void endTouch(ObjectId bullet, ObjectId other);

    /// Retires the bullets that have hit something, left the view by any side, or grown old, in that order of
    /// precedence. Call it after pairs are found, so that a bullet's last stretch has been tested.
    void cleanUp(std::span<const Pair> pairs, const Box& view);

private:
    struct Home {
        BulletPool* pool = nullptr;
        PoolSlot slot = 0;
        ObjectId owner;
    };

    [[nodiscard]] Bullet* liveBullet(ObjectId id) const;
    void noteStrike(ObjectId bullet, ObjectId other);

    ObjectStore& m_objects;
    std::unique_ptr<PoolPolicy> m_policy = std::make_unique<PoolPolicy>();
    PoolContext m_context;
    std::vector<std::unique_ptr<BulletPool>> m_pools;
    std::unordered_set<const BulletPool*> m_known;  ///< The same pools, to check a reference without following it.
    /// The shells of the pools removed last. They keep a new pool from taking an address that a caller may still hold.
    std::deque<std::unique_ptr<BulletPool>> m_removed;
    std::vector<Home> m_homes;  ///< By the store's slot.
};

}  // namespace broadscope
