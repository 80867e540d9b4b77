// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <memory>
#include <vector>

namespace frozen {

struct BodyCounter final : BulletBodies {
    int existing = 0;
    int active = 0;

    void create(Slot /*bullet*/, const PoolSettings& /*settings*/) override { ++existing; }
    void activate(Slot /*bullet*/, const PoolSettings& /*settings*/) override { ++active; }
    void deactivate(Slot /*bullet*/) override { --active; }
    void destroy(Slot /*bullet*/) override { --existing; }
};

struct PoolLog final : PoolObserver {
    int fired = 0;
    std::vector<Retirement> freed;

    void bulletFired(const BulletPool& /*pool*/, PoolSlot /*slot*/) override { ++fired; }
    void slotFreed(const BulletPool& /*pool*/, PoolSlot /*slot*/, Retirement why) override { freed.push_back(why); }
};

/// A user's own policy. It overrides every hook, and retires any bullet below y = 100 as off screen.
struct ShortView final : PoolPolicy {
    void forgetContacts(ContactList& contacts) const override { PoolPolicy::forgetContacts(contacts); }
    bool isOffscreen(const Box& bullet, const Box& /*view*/) const override { return bullet.y > 100; }
    void retireHit(BulletPool& pool, PoolSlot slot) const override { pool.retire(slot, Retirement::Hit); }
};

inline void checkArmoury()
{
    BodyCounter bodies;
    PoolLog log;
    CollisionWorld world;
    world.setInteraction({rock, shot}, true);
    const ObjectId wall = world.objects().create({rock, {10, 0, 10, 10}});
    Armoury armoury(world.objects());
    armoury.setPolicy(std::make_unique<ShortView>());
    armoury.setObserver(&log);
    PoolSettings settings{.type = shot, .capacity = 3};
    settings.stopsOn.set(rock);
    BulletPool& pool = armoury.addPool(settings, &bodies);

    const ObjectId hitting = armoury.fire(pool, Shot{{0, 2}, {600, 0}}).value();
    const ObjectId flying = armoury.fire(pool, Shot{.at = {0, 50}, .velocity = {60, 0}}).value();
    CHECK(armoury.fire(pool, {{0, 200}, {}}) && !armoury.fire(pool, {}) && bodies.existing == 3 && bodies.active == 3);
    armoury.beginTouch(hitting, wall);
    armoury.endTouch(flying, wall);
    world.step();
    armoury.cleanUp(world.contacts().pairs(), {0, 0, 640, 480});
    CHECK(!armoury.isLiveBullet(hitting) && armoury.isLiveBullet(flying) && bodies.active == 1);
    CHECK(pool.counts().hit == 1 && pool.counts().offscreen == 1 && pool.counts().refused == 1);
    int live = 0;
    pool.forEachLive([&](PoolSlot slot, const Bullet& bullet) {
        ++live;
        CHECK(bullet.object == flying && bullet.live && bullet.number == 2 && pool[slot].touching.contacts().empty());
    });
    CHECK(live == 1 && pool.bullets().size() == 3 && pool.settings() == settings && pool.lastNumber() == 3);

    armoury.retire(flying, Retirement::Expired);
    CHECK(log.fired == 3 && log.freed.size() == 3 && log.freed.back() == Retirement::Expired);
    armoury.removePool(pool);
    CHECK(bodies.existing == 0 && world.objects().size() == 1);
}

inline void checkWeaponParts()
{
    ObjectStore objects;
    const PoolPolicy policy;
    const PoolContext context{.objects = objects, .policy = &policy, .observer = nullptr};
    BulletPool pool(context, {.capacity = 1, .whenFull = WhenFull::Oldest}, nullptr);
    CHECK(pool.fire({}) == PoolSlot{0} && pool.fire({}) == PoolSlot{0} && pool.counts().recycled == 1);

    Trigger trigger;
    for (int frame = 0; frame < 9; ++frame) trigger.pull({.every = 3}, false);
    CHECK(trigger.pulls() == 3);
    const Pattern ring{PatternKind::Ring, 4};
    CHECK(ring.bullets() == 4 && ring.velocityOf({10, 0}, 2, 0).x < -9.9F && Pattern::mostBullets >= 1000);

    ContactList contacts;
    contacts.add({.object = {1, 1}, .type = rock});
    contacts.add({{2, 1}, shot});
    contacts.remove({1, 1});
    CHECK(contacts.countOf(TypeSet::all()) == 1 && contacts.contacts()[0].type == shot);
}

}  // namespace frozen
