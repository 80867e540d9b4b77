#include "core/bullets/bullet_pools.h"

namespace broadscope {

void BulletPools::setPolicy(std::unique_ptr<PoolPolicy> policy)
{
    if (!policy) throw std::invalid_argument("broadscope: the pool policy is null");
    m_policy = std::move(policy);
    m_context.policy = m_policy.get();
}

BulletPool& BulletPools::addPool(const PoolSettings& settings, BulletBodies* bodies)
{
    m_pools.push_back(std::make_unique<BulletPool>(m_context, settings, bodies));
    m_known.insert(m_pools.back().get());
    m_homes.resize(m_objects.slotCount());
    return *m_pools.back();
}

void BulletPools::removePool(const BulletPool& pool)
{
    if (m_known.erase(&pool) == 0) return;
    for (Home& home : m_homes) {
        if (home.pool == &pool) home = {};
    }
    const auto owned = std::ranges::find(m_pools, &pool, &std::unique_ptr<BulletPool>::get);
    (*owned)->shutDown();
    m_removed.push_back(std::move(*owned));
    m_pools.erase(owned);
    constexpr std::size_t mostKept = 1024;
    if (m_removed.size() > mostKept) m_removed.pop_front();
}

std::optional<ObjectId> BulletPools::fire(BulletPool& pool, const Shot& shot)
{
    if (!m_known.contains(&pool))
        throw std::invalid_argument("broadscope: this pool has been removed, or belongs to another world");
    const std::optional<PoolSlot> slot = pool.fire(shot);
    if (!slot) return std::nullopt;
    const ObjectId id = pool[*slot].object;
    m_homes.resize(m_objects.slotCount());
    m_homes[id.slot] = {&pool, *slot};
    return id;
}

bool BulletPools::isLiveBullet(ObjectId id) const
{
    return liveBullet(id) != nullptr;
}

bool BulletPools::isOwnedBy(ObjectId bullet, ObjectId other) const
{
    return isLiveBullet(bullet) && m_homes[bullet.slot].owner == other;
}

void BulletPools::setOwner(ObjectId bullet, ObjectId owner)
{
    if (isLiveBullet(bullet)) m_homes[bullet.slot].owner = owner;
}

void BulletPools::retire(ObjectId bullet, Retirement why)
{
    if (isLiveBullet(bullet)) m_homes[bullet.slot].pool->retire(m_homes[bullet.slot].slot, why);
}

void BulletPools::beginTouch(ObjectId bullet, ObjectId other)
{
    if (isOwnedBy(bullet, other)) return;
    if (Bullet* live = liveBullet(bullet)) live->touching.add({other, m_objects[other].type});
}

void BulletPools::endTouch(ObjectId bullet, ObjectId other)
{
    if (Bullet* live = liveBullet(bullet)) live->touching.remove(other);
}

void BulletPools::cleanUp(std::span<const Pair> pairs, const Box& view)
{
    if (m_pools.empty()) return;
    // Marked first and retired in firing order, so that the order of the pairs cannot change the outcome.
    for (const Pair& pair : pairs) {
        noteStrike(pair.a, pair.b);
        noteStrike(pair.b, pair.a);
    }
    for (const auto& pool : m_pools) {
        pool->forEachLive([&](PoolSlot slot, Bullet& bullet) {
            ++bullet.age;
            const PoolSettings& settings = pool->settings();
            if (bullet.touching.countOf(settings.stopsOn) > 0) {
                m_policy->retireHit(*pool, slot);
            } else if (m_policy->isOffscreen(m_objects[bullet.object].box, view)) {
                pool->retire(slot, Retirement::Offscreen);
            } else if (settings.lifetime > 0 && bullet.age >= settings.lifetime) {
                pool->retire(slot, Retirement::Expired);
            }
        });
    }
}

Bullet* BulletPools::liveBullet(ObjectId id) const
{
    if (id.slot >= m_homes.size() || m_homes[id.slot].pool == nullptr) return nullptr;
    Bullet& bullet = (*m_homes[id.slot].pool)[m_homes[id.slot].slot];
    return bullet.live && bullet.object == id ? &bullet : nullptr;
}

/// Adds `other` to the bullet's contacts if it stops the bullet. It may have been destroyed since the pair was found,
/// but was hit all the same.
void BulletPools::noteStrike(ObjectId bullet, ObjectId other)
{
    Bullet* live = liveBullet(bullet);
    if (live == nullptr || m_homes[bullet.slot].owner == other) return;
    const TypeId type = m_objects.inSlot(other.slot).type;
    if (m_homes[bullet.slot].pool->settings().stopsOn.contains(type)) live->touching.add({other, type});
}

}  // namespace broadscope
