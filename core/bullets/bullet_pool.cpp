#include "core/bullets/bullet_pool.h"

#include "core/bullets/pool_policy.h"

namespace broadscope {

BulletPool::BulletPool(const PoolContext& context, const PoolSettings& settings, BulletBodies* bodies)
    : m_context(context), m_objects(context.objects), m_settings(settings), m_bodies(bodies)
{
    requireValid("the box of a bullet", Box::at({}, settings.size));
    for (std::uint32_t i = 0; i < settings.capacity; ++i) addSlot();
    std::ranges::reverse(m_free);
}

BulletPool::~BulletPool()
{
    shutDown();
}

void BulletPool::shutDown()
{
    m_isShutDown = true;
    for (Bullet& bullet : m_bullets) {
        if (m_objects.contains(bullet.object)) destroyObject(bullet);
    }
    m_bullets = std::vector<Bullet>();
    m_queue = std::vector<QueueLinks>();
    m_free = std::vector<PoolSlot>();
    m_oldest = m_youngest = noSlot;
    m_counts.live = m_counts.capacity = 0;
}

std::optional<PoolSlot> BulletPool::fire(const Shot& shot)
{
    if (m_isShutDown) throw std::invalid_argument("broadscope: this pool has been removed");
    requireValid("the box of the shot", Box::at(shot.at, m_settings.size));
    requireFinite("the velocity of the shot", shot.velocity);
    if (m_free.empty()) makeRoom();
    if (m_free.empty()) {
        ++m_counts.refused;
        return std::nullopt;
    }
    const PoolSlot slot = m_free.back();
    m_free.pop_back();
    activate(slot, shot);
    ++m_counts.fired;
    m_counts.highWater = std::max(m_counts.highWater, m_counts.live);
    if (m_context.observer != nullptr) m_context.observer->bulletFired(*this, slot);
    return slot;
}

void BulletPool::retire(PoolSlot slot, Retirement why)
{
    if (!m_bullets.at(slot).live) return;
    release(slot, why);
    deactivate(slot);
}

void BulletPool::release(PoolSlot slot, Retirement why)
{
    if (m_context.observer != nullptr) m_context.observer->slotFreed(*this, slot, why);
    m_free.push_back(slot);
    switch (why) {
    case Retirement::Hit: ++m_counts.hit; break;
    case Retirement::Offscreen: ++m_counts.offscreen; break;
    case Retirement::Expired: ++m_counts.expired; break;
    case Retirement::Recycled: ++m_counts.recycled; break;
    }
}

bool BulletPool::adopt(const PoolSettings& settings)
{
    PoolSettings adopted = m_settings;
    adopted.whenFull = settings.whenFull;
    adopted.lifetime = settings.lifetime;
    adopted.stopsOn = settings.stopsOn;
    if (adopted != settings) return false;
    m_settings = settings;
    return true;
}

ObjectSpec BulletPool::specFor(const Shot& shot, bool active) const
{
    return {.type = m_settings.type,
            .box = Box::at(shot.at, m_settings.size),
            .velocity = shot.velocity,
            .active = active,
            .movedBy = m_bodies != nullptr ? MovedBy::Caller : MovedBy::Engine,
            .atEdge = AtEdge::Leave};
}

void BulletPool::makeRoom()
{
    if (m_settings.whenFull == WhenFull::Oldest && m_oldest != noSlot) retire(m_oldest, Retirement::Recycled);
    if (m_settings.whenFull == WhenFull::Grow && m_objects.size() < limits::objects) addSlot();
}

void BulletPool::addSlot()
{
    m_free.push_back(static_cast<PoolSlot>(m_bullets.size()));
    m_bullets.emplace_back();
    m_queue.emplace_back();
    ++m_counts.capacity;
    if (m_settings.pooled) createObject(m_bullets.back());
}

void BulletPool::createObject(Bullet& bullet)
{
    bullet.object = m_objects.create(specFor({}, false));
    if (m_bodies != nullptr) m_bodies->create(bullet.object.slot, m_settings);
    ++m_counts.created;
}

void BulletPool::destroyObject(Bullet& bullet)
{
    if (m_bodies != nullptr) m_bodies->destroy(bullet.object.slot);
    m_objects.destroy(bullet.object);
}

void BulletPool::activate(PoolSlot slot, const Shot& shot)
{
    Bullet& bullet = m_bullets[slot];
    // Only a slot that was released twice can be live here. Its bullet is lost, but the queue must stay sound.
    if (bullet.live) deactivate(slot);
    if (!m_settings.pooled) createObject(bullet);
    // A new life, or the bullet would inherit its predecessor's pairs and sweep a path from where that one died.
    bullet.object = m_objects.renew(bullet.object, specFor(shot, true));
    if (m_settings.shape) m_objects.setShape(bullet.object, *m_settings.shape, {shot.at});
    bullet.live = true;
    bullet.number = ++m_lastNumber;
    bullet.age = 0;
    ++bullet.lives;
    if (m_bodies != nullptr) m_bodies->activate(bullet.object.slot, m_settings);
    enqueue(slot);
}

void BulletPool::deactivate(PoolSlot slot)
{
    Bullet& bullet = m_bullets[slot];
    m_context.policy->forgetContacts(bullet.touching);
    bullet.live = false;
    m_objects.setActive(bullet.object, false);
    if (m_bodies != nullptr) m_bodies->deactivate(bullet.object.slot);
    if (!m_settings.pooled) destroyObject(bullet);
    dequeue(slot);
}

void BulletPool::enqueue(PoolSlot slot)
{
    m_queue[slot] = {m_youngest, noSlot};
    (m_youngest == noSlot ? m_oldest : m_queue[m_youngest].younger) = slot;
    m_youngest = slot;
    ++m_counts.live;
}

void BulletPool::dequeue(PoolSlot slot)
{
    --m_counts.live;
    const QueueLinks links = m_queue[slot];
    (links.older == noSlot ? m_oldest : m_queue[links.older].younger) = links.younger;
    (links.younger == noSlot ? m_youngest : m_queue[links.younger].older) = links.older;
}

}  // namespace broadscope
