#pragma once

#include "core/bullets/bullet_bodies.h"
#include "core/bullets/contact_list.h"
#include "core/objects/object_store.h"

#include <optional>

namespace broadscope {

/// A place in one pool, as opposed to a `Slot` of the object store.
using PoolSlot = std::uint32_t;

struct Shot {
    Vec2 at;  ///< The bullet's top-left corner, or the origin of its shape.
    Vec2 velocity;
};

enum class Retirement : std::uint8_t { Hit, Offscreen, Expired, Recycled };

struct Bullet {
    ObjectId object;
    bool live = false;
    std::uint32_t lives = 0;   ///< How many bullets this slot has been.
    std::uint64_t number = 0;  ///< Among the bullets that the pool has fired, from 1.
    Frames age = 0;
    ContactList touching;
};

constexpr auto namesOf(Retirement /*tag*/)
{
    return nameList("hit", "off screen", "expired", "recycled");
}

class BulletPool;
class PoolPolicy;

/// Tells a debugger what a pool does. A game needs none.
class PoolObserver {
public:
    virtual ~PoolObserver() = default;

    virtual void bulletFired(const BulletPool& pool, PoolSlot slot) = 0;
    /// Called when a slot is freed, while its bullet still has its contacts.
    virtual void slotFreed(const BulletPool& pool, PoolSlot slot, Retirement why) = 0;
};

/// What all the pools of a world share.
struct PoolContext {
    ObjectStore& objects;
    const PoolPolicy* policy = nullptr;
    PoolObserver* observer = nullptr;
};

/// Recycles one weapon's bullets, so that firing allocates nothing. The slot freed last is used first.
class BulletPool {
public:
    /// `BulletPools` makes pools. If `bodies` is null, the engine moves the bullets.
    BulletPool(const PoolContext& context, const PoolSettings& settings, BulletBodies* bodies);
    ~BulletPool();
    BulletPool(const BulletPool&) = delete;
    BulletPool& operator=(const BulletPool&) = delete;

    /// Returns the new bullet's slot, or nothing if the pool is full and refuses, which it counts. Throws
    /// `std::invalid_argument` for a shot that is not finite.
    std::optional<PoolSlot> fire(const Shot& shot);

    /// Frees a bullet's slot. It does nothing to a free slot, so a bullet that touches two walls is freed once.
    void retire(PoolSlot slot, Retirement why);

    /// Puts the slot on the free list, without checking that it is in use. It is the last part of `retire`.
    void release(PoolSlot slot, Retirement why);

    /// Applies the settings and returns true, if they let the pool keep its slots.
    [[nodiscard]] bool adopt(const PoolSettings& settings);

    /// Numbers bullets after those of a pool that this one replaces, so that no id is used twice.
    void numberFrom(std::uint64_t lastNumber) { m_lastNumber = lastNumber; }
    [[nodiscard]] std::uint64_t lastNumber() const { return m_lastNumber; }

    /// Calls `visit(slot, bullet)` for each live bullet, the oldest first. `visit` may retire the bullet that it is
    /// given.
    template <typename Visit>
    void forEachLive(Visit visit)
    {
        for (PoolSlot slot = m_oldest; slot != noSlot;) {
            const PoolSlot younger = m_queue[slot].younger;
            visit(slot, m_bullets[slot]);
            slot = younger;
        }
    }

    [[nodiscard]] Bullet& operator[](PoolSlot slot) { return m_bullets[slot]; }
    [[nodiscard]] std::span<const Bullet> bullets() const { return m_bullets; }
    /// Returns the free list. Its last slot is the next to be fired.
    [[nodiscard]] std::span<const PoolSlot> freeList() const { return m_free; }
    [[nodiscard]] const PoolSettings& settings() const { return m_settings; }
    [[nodiscard]] const PoolCounts& counts() const { return m_counts; }

private:
    friend class BulletPools;

    static constexpr PoolSlot noSlot = ~PoolSlot{0};

    /// The live bullets in firing order, so that the oldest is found without a search.
    struct QueueLinks {
        PoolSlot older = noSlot;
        PoolSlot younger = noSlot;
    };

    [[nodiscard]] ObjectSpec specFor(const Shot& shot, bool active) const;
    /// Destroys the bullets and frees their memory. The pool cannot be fired afterwards.
    void shutDown();
    void makeRoom();
    void addSlot();
    void createObject(Bullet& bullet);
    void destroyObject(Bullet& bullet);
    void activate(PoolSlot slot, const Shot& shot);
    void deactivate(PoolSlot slot);
    void enqueue(PoolSlot slot);
    void dequeue(PoolSlot slot);

    const PoolContext& m_context;
    ObjectStore& m_objects;
    PoolSettings m_settings;
    BulletBodies* m_bodies;
    std::vector<Bullet> m_bullets;
    std::vector<QueueLinks> m_queue;
    std::vector<PoolSlot> m_free;
    PoolSlot m_oldest = noSlot;
    PoolSlot m_youngest = noSlot;
    std::uint64_t m_lastNumber = 0;
    PoolCounts m_counts;
    bool m_isShutDown = false;
};

}  // namespace broadscope
