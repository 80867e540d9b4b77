#include "core/sim/frame_recorder.h"

#include "core/base/prefetch.h"
#include "core/inspectors/inspector.h"
#include "core/sim/simulation.h"

#include <utility>

namespace broadscope {

void FrameRecorder::continueFrom(FramePtr frame)
{
    if (!m_finished || frame->number != m_finished->number)
        throw std::invalid_argument("broadscope: that frame is of another step");
    // A search that was abandoned under a deliberate fault can have found other pairs than its replay does.
    if (frame->pairs.size() == m_finishedPairs.size()) m_finished = std::move(frame);
}

void FrameRecorder::frameBegins(const Simulation& simulation)
{
    m_simulation = &simulation;
    m_frame = {};
    m_queriesBegun = 0;
    m_searchAbandoned = false;
    m_frame.number = simulation.state().frame;
    for (const Weapons::Mount& mount : simulation.weapons().mounts()) m_frame.pools.push_back({mount.weapon.key});
    m_phaseStart = Clock::now();
}

void FrameRecorder::searchBegins()
{
    const SimulationState& sim = m_simulation->state();
    m_frame.setup = m_simulation->sharedSetup();
    m_frame.names = sim.names;
    m_frame.setbacks = sim.setbacks;
    m_frame.shapes = m_simulation->sharedShapes();
    m_frame.matrix = sim.world.scene().matrix;
    m_frame.view = m_simulation->view();
    m_frame.rejected.clear();
    if (m_detail == Detail::Full) {
        m_frame.cellTests.assign(TypePair::cellCount(sim.setup().types.size()), 0);
        m_queries.entries.clear();
        m_testsBySlot.assign(sim.objects().slotCount(), 0);
        if (m_finished && m_finished->queries)
            m_queries.entries.reserve(std::min(PairTestLog::mostEntries, m_finished->queries->entries.size() * 9 / 8));
    }
    // Here and below, so that recording is not charged to a phase.
    m_phaseStart = Clock::now();
}

void FrameRecorder::queryBegins(Slot querier)
{
    // A query can take long even if the filters leave it nothing to test.
    constexpr std::size_t workOfAQuery = 100;
    ++m_queriesBegun;
    reportProgress(workOfAQuery);
    if (m_detail == Detail::Full && m_queries.entries.size() < PairTestLog::mostEntries)
        m_queries.entries.emplace_back().querier = querier;
}

void FrameRecorder::pclRebuilt()
{
    if (!m_queries.entries.empty() && m_queries.entries.size() < PairTestLog::mostEntries)
        m_queries.entries.back().rebuiltPcl = true;
}

void FrameRecorder::overlapsTested(Slot querier, std::span<const Slot> others)
{
    reportProgress(others.size());
    if (m_detail != Detail::Full) return;
    const ObjectStore& objects = m_simulation->state().objects();
    m_testsBySlot[querier] += static_cast<std::uint32_t>(others.size());
    // Neighbours are mostly of one type, so they are counted in runs.
    for (std::size_t first = 0, end = 0; first < others.size(); first = end) {
        const TypeId type = objects.typeIn(others[first]);
        while (end < others.size() && objects.typeIn(others[end]) == type) ++end;
        m_frame.cellTests[TypePair(objects.typeIn(querier), type).index()] += end - first;
    }
    const std::size_t room = PairTestLog::mostEntries - m_queries.entries.size();
    for (const Slot other : others.first(std::min(room, others.size()))) {
        PairTestLog::Entry& entry = m_queries.entries.emplace_back();
        entry.querier = querier;
        entry.tested = other;
    }
}

void FrameRecorder::candidateRejected(Slot a, Slot b)
{
    m_frame.rejected.push_back({a, b});
}

void FrameRecorder::pairsFound()
{
    const CollisionWorld& world = m_simulation->state().world;
    m_frame.counts = world.counts();
    m_frame.pathMatters = world.scene().pathMatters;
    m_frame.shapeTests = world.shapeCounts().shapeTests;
    recordPairs();
    keepStillRejections();
    if (m_detail == Detail::Full) {
        recordObjects();
        recordPoses();
        m_frame.funnel = funnelOf(world.scene(), world.counts());
        m_frame.bodies = m_simulation->state().physics.outlines();
        recordPushes();
        m_frame.queries = std::make_shared<const PairTestLog>(std::exchange(m_queries, {}));
        inspectorOf(world.settings().strategy).record(world, m_frame, m_finished.get());
    }
    m_phaseStart = Clock::now();
}

void FrameRecorder::bulletFired(const BulletPool& pool, PoolSlot slot)
{
    if (m_detail != Detail::Full) return;
    PoolSnapshot& picture = snapshotOf(pool);
    picture.spawns.push_back({{picture.weapon, static_cast<std::uint32_t>(pool.bullets()[slot].number)}, slot});
}

void FrameRecorder::slotFreed(const BulletPool& pool, PoolSlot slot, Retirement why)
{
    if (m_detail != Detail::Full) return;
    PoolSnapshot& picture = snapshotOf(pool);
    const Bullet& bullet = pool.bullets()[slot];
    PoolSnapshot::Despawn despawn{
        {picture.weapon, static_cast<std::uint32_t>(bullet.number)}, slot, bullet.object.slot, bullet.age, why};
    for (const ContactList::Contact& contact : bullet.touching.contacts())
        despawn.contacts.push_back(contact.object.slot);
    picture.despawns.push_back(std::move(despawn));
}

void FrameRecorder::frameEnded()
{
    recordPools();
    m_frame.holds = simulatedContents;
    m_frame.holds.nodes = m_frame.holds.pcls = m_frame.grid.has_value();
    m_frame.tallies = m_simulation->reactions().tallies();
    m_finished = std::make_shared<const Frame>(std::move(m_frame));
}

void FrameRecorder::phaseEnded(Phase phase)
{
    const Clock::time_point now = Clock::now();
    const auto taken = std::chrono::round<std::chrono::microseconds>(now - std::exchange(m_phaseStart, now));
    m_frame.phaseTimes[static_cast<std::size_t>(phase)] = static_cast<std::uint32_t>(taken.count());
}

void FrameRecorder::reportProgress(std::size_t tests)
{
    constexpr std::size_t testsBetweenReports = 100'000;
    m_testsSinceReport += tests;
    if (m_testsSinceReport < testsBetweenReports || !m_progress || m_searchAbandoned) return;
    m_testsSinceReport = 0;
    constexpr std::chrono::milliseconds longSearch(300);
    if (Clock::now() - m_phaseStart < longSearch) return;
    const Count curious = std::max(m_queriesBegun, m_simulation->state().world.counts().curious);
    m_searchAbandoned = !m_progress(static_cast<double>(m_queriesBegun) / static_cast<double>(curious + 1));
    if (m_searchAbandoned) throw SearchAbandoned();
}

PoolSnapshot& FrameRecorder::snapshotOf(const BulletPool& pool)
{
    const std::span<const Weapons::Mount> mounts = m_simulation->weapons().mounts();
    return m_frame.pools.at(
        static_cast<std::size_t>(std::ranges::find(mounts, &pool, &Weapons::Mount::pool) - mounts.begin()));
}

void FrameRecorder::recordPairs()
{
    const SimulationState& sim = m_simulation->state();
    const ContactTracker& contacts = sim.world.contacts();
    // Both lists are sorted, so one walk matches them. A pair that ends may name a bullet whose slot has been fired
    // again, so its identities come from the last frame.
    std::size_t before = 0;
    bool goesOn = false;
    const auto endThoseBefore = [&](const Pair* pair) {
        for (; before < m_finishedPairs.size() && (pair == nullptr || m_finishedPairs[before] < *pair); ++before) {
            if (!std::exchange(goesOn, false) &&
                !(before > 0 && m_finishedPairs[before - 1] == m_finishedPairs[before]))
                m_frame.ended.push_back(m_finished->pairs[before]);
        }
    };
    m_frame.pairs.reserve(contacts.pairs().size());
    for (const Pair& pair : contacts.pairs()) {
        // The last frame's pairs have been read by other threads, and so are slow to come back.
        if (m_finished) prefetch(m_finished->pairs.data(), before + 16);
        endThoseBefore(&pair);
        goesOn = before < m_finishedPairs.size() && m_finishedPairs[before] == pair;
        // One that an edit made while paused begins then, and the next step does not report it again.
        const Frames age = goesOn ? m_finished->pairs[before].age + (timePassed() ? 1 : 0) : 0;
        m_frame.pairs.push_back({sim.actors.identityIn(pair.a.slot), sim.actors.identityIn(pair.b.slot), pair.a.slot,
                                 pair.b.slot, age, pair.inPassing});
    }
    endThoseBefore(nullptr);
    m_finishedPairs.assign(contacts.pairs().begin(), contacts.pairs().end());
}

/// The engine does not test two still objects again, so the verdict of the last frame stands.
void FrameRecorder::keepStillRejections()
{
    const Scene& scene = m_simulation->state().world.scene();
    const auto isStill = [&](Slot slot) { return scene.objects.inSlot(slot).active && !scene.objects.hasMoved(slot); };
    if (m_finished && scene.filters.moving) {
        for (const RejectedCandidate& old : m_finished->rejected) {
            if (isStill(old.slotA) && isStill(old.slotB) &&
                overlaps(scene.objects.inSlot(old.slotA).box, scene.objects.inSlot(old.slotB).box, scene.space))
                m_frame.rejected.push_back(old);
        }
    }
    std::ranges::sort(m_frame.rejected);
    m_frame.rejected.erase(std::unique(m_frame.rejected.begin(), m_frame.rejected.end()), m_frame.rejected.end());
}

void FrameRecorder::recordPoses()
{
    const ObjectStore& objects = m_simulation->state().objects();
    if (!objects.mayHaveShapes()) return;
    m_frame.poses.resize(objects.slotCount());
    for (Slot slot = 0; slot < objects.slotCount(); ++slot) {
        const ObjectId id = objects.idOf(slot);
        if (objects.inSlot(slot).hasShape) m_frame.poses[slot] = {objects.poseOf(id), objects.poseBeforeOf(id), true};
    }
}

void FrameRecorder::recordPushes()
{
    const std::optional<std::vector<SolidContact>>& pushes = m_simulation->state().pushes;
    if (!pushes) return;
    const auto isAnActor = [this](Slot slot) {
        return slot < m_frame.objects.size() && m_frame.objects[slot].active && !m_frame.objects[slot].pooled;
    };
    for (const SolidContact& push : *pushes) {
        if (isAnActor(push.a) && isAnActor(push.b))
            m_frame.pushes.insert(m_frame.pushes.end(), {push, {push.b, push.a, -push.normal}});
    }
    std::ranges::stable_sort(m_frame.pushes, {}, [](const SolidContact& push) { return std::pair(push.a, push.b); });
}

void FrameRecorder::recordObjects()
{
    const SimulationState& sim = m_simulation->state();
    const std::span<const FrameObject> before =
        m_finished && m_finished->grid ? std::span(m_finished->objects) : std::span<const FrameObject>();
    const bool mayBePooled = !m_simulation->weapons().mounts().empty();
    const std::span<const Slot> order = sim.objects().order();
    std::ranges::copy(order.first(std::min(order.size(), Frame::longestOrder)), std::back_inserter(m_frame.order));
    m_frame.objects.reserve(sim.objects().slotCount());
    for (Slot slot = 0; slot < sim.objects().slotCount(); ++slot) {
        const Object& object = sim.objects().inSlot(slot);
        FrameObject& recorded = m_frame.objects.emplace_back();
        if (!object.exists) continue;
        // Field by field: with 100,000 objects, building each aside and copying it shows.
        recorded.identity = sim.actors.identityIn(slot);
        recorded.box = object.box;
        recorded.from = object.from;
        if (slot < before.size()) recorded.filedAt = before[slot].filedAt;
        recorded.tests = m_testsBySlot[slot];
        recorded.type = object.type;
        recorded.exists = true;
        recorded.active = object.active;
        recorded.moved = object.moved;
        recorded.curious = sim.world.scene().isCurious(object);
        recorded.pooled = mayBePooled && sim.actors.actorIn(slot) == nullptr;
        prefetch(&recorded, 16);
    }
}

void FrameRecorder::recordPools()
{
    for (const Weapons::Mount& mount : m_simulation->weapons().mounts()) {
        PoolSnapshot& pool = snapshotOf(*mount.pool);
        pool.muzzle = m_simulation->weapons().muzzleOf(mount.weapon);
        pool.counts = mount.pool->counts();
        for (const PoolSnapshot& before : m_finished ? std::span(m_finished->pools) : std::span<const PoolSnapshot>()) {
            if (before.weapon != pool.weapon) continue;
            pool.refusedNow = pool.counts.refused - std::min(pool.counts.refused, before.counts.refused);
            if (timePassed()) continue;
            // An edit does not undo what happened in this frame.
            pool.refusedNow = before.refusedNow;
            pool.spawns = before.spawns;
            pool.despawns = before.despawns;
        }
        if (m_detail != Detail::Full) continue;
        pool.freeList.assign(mount.pool->freeList().begin(), mount.pool->freeList().end());
        for (const Bullet& bullet : mount.pool->bullets()) {
            pool.places.push_back({{pool.weapon, static_cast<std::uint32_t>(bullet.number)},
                                   bullet.object.slot,
                                   bullet.lives,
                                   bullet.live});
        }
    }
}

}  // namespace broadscope
