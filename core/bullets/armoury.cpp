#include "core/bullets/armoury.h"

namespace broadscope {
namespace {

std::optional<Retirement> verdictOn(const Bullet& bullet, const Box& box, const PoolSettings& settings, const Box& view)
{
    const auto stops = [&](const ContactList::Contact& contact) { return settings.stopsOn.contains(contact.type); };
    if (bullet.struck || std::ranges::any_of(bullet.touching.contacts(), stops)) return Retirement::Hit;
    if (whollyOutside(box, view)) return Retirement::Offscreen;
    if (settings.lifetime > 0 && bullet.age >= settings.lifetime) return Retirement::Expired;
    return std::nullopt;
}

}  // namespace

BulletPool& Armoury::addPool(const PoolSettings& settings, BulletBodies* bodies)
{
    m_pools.push_back(std::make_unique<BulletPool>(m_objects, settings, bodies));
    m_homes.resize(m_objects.slotCount());
    return *m_pools.back();
}

void Armoury::removePool(const BulletPool& pool)
{
    for (Home& home : m_homes) {
        if (home.pool == &pool) home = {};
    }
    std::erase_if(m_pools, [&](const auto& owned) { return owned.get() == &pool; });
}

std::optional<ObjectId> Armoury::fire(BulletPool& pool, const Shot& shot)
{
    const std::optional<PoolSlot> slot = pool.fire(shot);
    if (!slot) return std::nullopt;
    const ObjectId id = pool[*slot].object;
    m_homes.resize(m_objects.slotCount());
    m_homes[id.slot] = {&pool, *slot};
    return id;
}

bool Armoury::isLiveBullet(ObjectId id) const
{
    return liveBullet(id) != nullptr;
}

void Armoury::retire(ObjectId bullet, Retirement why)
{
    if (isLiveBullet(bullet)) m_homes[bullet.slot].pool->retire(m_homes[bullet.slot].slot, why);
}

void Armoury::beginTouch(ObjectId bullet, ObjectId other)
{
    if (Bullet* live = liveBullet(bullet)) live->touching.add({other, m_objects[other].type});
}

void Armoury::endTouch(ObjectId bullet, ObjectId other)
{
    if (Bullet* live = liveBullet(bullet)) live->touching.remove(other);
}

void Armoury::cleanUp(std::span<const Pair> pairs, const Box& view)
{
    // Marked first and retired in firing order, so that the order of the pairs cannot change the outcome.
    for (const Pair& pair : pairs) {
        noteStrike(pair.a, pair.b.slot);
        noteStrike(pair.b, pair.a.slot);
    }
    for (const auto& pool : m_pools) {
        pool->forEachLive([&](PoolSlot slot, Bullet& bullet) {
            ++bullet.age;
            const auto why = verdictOn(bullet, m_objects[bullet.object].box, pool->settings(), view);
            if (why) pool->retire(slot, *why);
        });
    }
}

Bullet* Armoury::liveBullet(ObjectId id) const
{
    if (id.slot >= m_homes.size() || m_homes[id.slot].pool == nullptr) return nullptr;
    Bullet& bullet = (*m_homes[id.slot].pool)[m_homes[id.slot].slot];
    return bullet.live && bullet.object == id ? &bullet : nullptr;
}

/// `other` is a slot, since it may have been destroyed since the pair was found. It was hit all the same.
void Armoury::noteStrike(ObjectId bullet, Slot other)
{
    Bullet* live = liveBullet(bullet);
    if (live == nullptr) return;
    if (m_homes[bullet.slot].pool->settings().stopsOn.contains(m_objects.inSlot(other).type)) live->struck = true;
}

}  // namespace broadscope
