#include "core/sim/frame_recorder.h"

#include "core/sim/grid_recorder.h"
#include "core/sim/simulation.h"

#include <utility>

namespace broadscope {

void FrameRecorder::frameBegins(const Simulation& simulation)
{
    m_simulation = &simulation;
    m_frame = {};
    m_frame.number = simulation.stage().frame;
    for (const Weapons::Mount& mount : simulation.weapons().mounts()) m_frame.pools.push_back({mount.weapon.key});
    m_phaseStart = Clock::now();
}

void FrameRecorder::searchBegins()
{
    const Stage& stage = m_simulation->stage();
    m_frame.setup = m_simulation->sharedSetup();
    m_frame.names = stage.names;
    m_frame.matrix = stage.world.scene().matrix;
    m_frame.view = m_simulation->view();
    if (m_detail == Detail::Full) {
        m_frame.cellTests.resize(TypePair::cellCount(stage.setup().types.size()));
        m_frame.objects.resize(stage.objects().slotCount());
    }
    // Here and below, so that recording is not charged to a phase.
    m_phaseStart = Clock::now();
}

void FrameRecorder::queryBegins(Slot asker)
{
    log({asker});
}

void FrameRecorder::pclRebuilt()
{
    if (!m_queries.entries.empty() && m_queries.entries.size() < QueryLog::mostEntries)
        m_queries.entries.back().rebuiltPcl = true;
}

void FrameRecorder::overlapTested(Slot asker, Slot other)
{
    if (m_detail != Detail::Full) return;
    const ObjectStore& objects = m_simulation->stage().objects();
    ++m_frame.cellTests[TypePair(objects.inSlot(asker).type, objects.inSlot(other).type).index()];
    ++m_frame.objects[asker].tests;
    log({asker, other});
}

void FrameRecorder::pairsFound()
{
    const CollisionWorld& world = m_simulation->stage().world;
    m_frame.counts = world.counts();
    recordPairs();
    if (m_detail == Detail::Full) {
        recordObjects();
        m_frame.funnel = funnelOf(world.scene(), world.counts());
        m_frame.bodies = m_simulation->stage().physics.outlines();
        m_frame.queries = std::make_shared<const QueryLog>(std::exchange(m_queries, {}));
        if (const auto* grid = dynamic_cast<const Grid*>(&world.broadPhase()))
            recordGrid(*grid, m_frame, m_finished.get());
    }
    m_phaseStart = Clock::now();
}

void FrameRecorder::bulletFired(const BulletPool& pool, PoolSlot slot)
{
    if (m_detail != Detail::Full) return;
    PoolPicture& picture = pictureOf(pool);
    picture.births.push_back({{picture.weapon, static_cast<std::uint32_t>(pool.bullets()[slot].number)}, slot});
}

void FrameRecorder::slotFreed(const BulletPool& pool, PoolSlot slot, Retirement why)
{
    if (m_detail != Detail::Full) return;
    PoolPicture& picture = pictureOf(pool);
    const Bullet& bullet = pool.bullets()[slot];
    PoolPicture::Death death{
        {picture.weapon, static_cast<std::uint32_t>(bullet.number)}, slot, bullet.object.slot, bullet.age, why};
    for (const ContactList::Contact& contact : bullet.touching.contacts())
        death.contacts.push_back(contact.object.slot);
    picture.deaths.push_back(std::move(death));
}

void FrameRecorder::frameEnded()
{
    recordPools();
    m_frame.tallies = m_simulation->reactions().tallies();
    m_finished = std::make_shared<const Frame>(std::move(m_frame));
}

void FrameRecorder::phaseEnded(Phase phase)
{
    const Clock::time_point now = Clock::now();
    const auto taken = std::chrono::round<std::chrono::microseconds>(now - std::exchange(m_phaseStart, now));
    m_frame.phaseTimes[static_cast<std::size_t>(phase)] = static_cast<std::uint32_t>(taken.count());
}

PoolPicture& FrameRecorder::pictureOf(const BulletPool& pool)
{
    const std::span<const Weapons::Mount> mounts = m_simulation->weapons().mounts();
    return m_frame.pools.at(
        static_cast<std::size_t>(std::ranges::find(mounts, &pool, &Weapons::Mount::pool) - mounts.begin()));
}

void FrameRecorder::log(const QueryLog::Entry& entry)
{
    if (m_detail == Detail::Full && m_queries.entries.size() < QueryLog::mostEntries)
        m_queries.entries.push_back(entry);
}

void FrameRecorder::recordPairs()
{
    const Stage& stage = m_simulation->stage();
    const ContactTracker& contacts = stage.world.contacts();
    // A pair that ends may name a bullet whose slot has been fired again, so its identities come from the last frame.
    const auto asRecorded = [this](const Pair& pair) -> const FramePair* {
        const auto place = std::ranges::lower_bound(m_finishedPairs, pair);
        return place != m_finishedPairs.end() && *place == pair
                   ? &m_finished->pairs[static_cast<std::size_t>(place - m_finishedPairs.begin())]
                   : nullptr;
    };
    m_frame.pairs.reserve(contacts.pairs().size());
    for (const Pair& pair : contacts.pairs()) {
        // One that an edit made while paused begins then, and the next step does not report it again.
        const FramePair* before = asRecorded(pair);
        const Frames age = before == nullptr ? 0 : before->age + (timePassed() ? 1 : 0);
        m_frame.pairs.push_back({stage.cast.identityIn(pair.a.slot), stage.cast.identityIn(pair.b.slot), pair.a.slot,
                                 pair.b.slot, age, pair.inPassing});
    }
    for (const Pair& pair : contacts.ended()) {
        if (!std::ranges::binary_search(contacts.pairs(), pair)) m_frame.ended.push_back(*asRecorded(pair));
    }
    m_finishedPairs.assign(contacts.pairs().begin(), contacts.pairs().end());
}

void FrameRecorder::recordObjects()
{
    const Stage& stage = m_simulation->stage();
    const std::span<const FrameObject> before =
        m_finished ? std::span(m_finished->objects) : std::span<const FrameObject>();
    for (Slot slot = 0; slot < stage.objects().slotCount(); ++slot) {
        const Object& object = stage.objects().inSlot(slot);
        if (!object.exists) continue;
        m_frame.objects[slot] = {.identity = stage.cast.identityIn(slot),
                                 .box = object.box,
                                 .from = object.from,
                                 .filedAt = slot < before.size() ? before[slot].filedAt : 0,
                                 .tests = m_frame.objects[slot].tests,
                                 .type = object.type,
                                 .exists = true,
                                 .active = object.active,
                                 .moved = object.moved,
                                 .curious = stage.world.scene().isCurious(object),
                                 .pooled = stage.cast.actorIn(slot) == nullptr};
    }
}

void FrameRecorder::recordPools()
{
    for (const Weapons::Mount& mount : m_simulation->weapons().mounts()) {
        PoolPicture& pool = pictureOf(*mount.pool);
        pool.muzzle = m_simulation->weapons().muzzleOf(mount.weapon);
        pool.counts = mount.pool->counts();
        for (const PoolPicture& before : m_finished ? std::span(m_finished->pools) : std::span<const PoolPicture>()) {
            if (before.weapon != pool.weapon) continue;
            pool.refusedNow = pool.counts.refused - std::min(pool.counts.refused, before.counts.refused);
            if (timePassed()) continue;
            // An edit does not undo what happened in this frame.
            pool.refusedNow = before.refusedNow;
            pool.births = before.births;
            pool.deaths = before.deaths;
        }
        if (m_detail != Detail::Full) continue;
        for (const Bullet& bullet : mount.pool->bullets()) {
            pool.places.push_back({{pool.weapon, static_cast<std::uint32_t>(bullet.number)},
                                   bullet.object.slot,
                                   bullet.lives,
                                   bullet.live});
        }
    }
}

}  // namespace broadscope
