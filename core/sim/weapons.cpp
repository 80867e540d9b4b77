#include "core/sim/weapons.h"

namespace broadscope {

void Weapons::takeFromLevel()
{
    std::map<Key, Mount> kept;
    for (Mount& mount : m_mounts) {
        const Weapon* now = m_sim.setup().findWeapon(mount.weapon.key);
        if (now == nullptr || now->body != mount.weapon.body || !mount.pool->adopt(now->pool)) {
            dismount(mount);
            mount.pool = nullptr;
        }
        kept.emplace(mount.weapon.key, mount);
    }
    m_mounts.clear();
    for (const Weapon& weapon : m_sim.setup().weapons) {
        Mount& mount = m_mounts.emplace_back(kept[weapon.key]);
        mount.weapon = weapon;
        if (mount.pool == nullptr) givePool(mount);
    }
}

void Weapons::fire(bool keyDown)
{
    for (Mount& mount : m_mounts) {
        const Weapon& weapon = mount.weapon;
        const Actor* owner = ownerOf(weapon);
        if (owner != nullptr && !m_sim.objects()[owner->id].active) continue;
        const std::uint64_t pull = mount.trigger.pulls();
        if (!mount.trigger.pull(weapon.trigger, keyDown)) continue;

        const Vec2 at = weapon.shotAt(owner != nullptr ? std::optional(m_sim.objects()[owner->id].box) : std::nullopt);
        const Vec2 aim = aimOf(weapon, muzzleOf(weapon));
        for (std::uint32_t i = 0; i < weapon.pattern.bullets(); ++i) {
            const auto bullet = m_sim.bulletPools.fire(*mount.pool, {at, weapon.pattern.velocityOf(aim, i, pull)});
            if (!bullet) continue;
            if (owner != nullptr) {
                m_sim.bulletPools.setOwner(*bullet, owner->id);
                m_sim.physics.setOwner(bullet->slot, owner->id.slot);
            }
            m_sim.actors.nameBullet(bullet->slot, {weapon.key, static_cast<std::uint32_t>(mount.pool->lastNumber())});
        }
    }
}

Box Weapons::muzzleOf(const Weapon& weapon) const
{
    const Actor* owner = ownerOf(weapon);
    return weapon.muzzle(owner != nullptr ? std::optional(m_sim.objects()[owner->id].box) : std::nullopt);
}

void Weapons::dismount(const Mount& mount)
{
    m_lastNumbers[mount.weapon.key] = mount.pool->lastNumber();
    m_sim.bulletPools.removePool(*mount.pool);
}

void Weapons::givePool(Mount& mount)
{
    BulletBodies* bodies = mount.weapon.body == BodyKind::Dynamic ? &m_sim.physics : nullptr;
    mount.pool = &m_sim.bulletPools.addPool(mount.weapon.pool, bodies);
    mount.pool->numberFrom(m_lastNumbers[mount.weapon.key]);
    if (!mount.weapon.pool.pooled) return;
    for (const Bullet& bullet : mount.pool->bullets()) m_sim.actors.nameBullet(bullet.object.slot, {mount.weapon.key});
}

const Actor* Weapons::ownerOf(const Weapon& weapon) const
{
    return weapon.owner ? m_sim.actors.find(*weapon.owner) : nullptr;
}

Vec2 Weapons::aimOf(const Weapon& weapon, const Box& muzzle)
{
    Vec2 way;
    const Actor* owner = ownerOf(weapon);
    if (weapon.aim == Aim::Facing && owner != nullptr) {
        way = owner->behaviour.steers() ? owner->state.facing : m_sim.objects()[owner->id].velocity;
    }
    if (weapon.aim == Aim::Player) {
        const Space& space = m_sim.setup().space;
        if (const auto player = m_sim.actors.nearestPlayer(muzzle.centre(), space)) {
            way = space.shortestWay(muzzle.centre(), player->centre());
        }
    }
    return way == Vec2{} ? weapon.velocity : withLength(way, length(weapon.velocity));
}

}  // namespace broadscope
