#include "core/sim/frame_recorder.h"

#include "core/sim/simulation.h"

namespace broadscope {

void FrameRecorder::searchBegins(const Simulation& simulation)
{
    const Stage& stage = simulation.stage();
    m_objects = &stage.objects();
    m_frame = {.number = stage.frame,
               .setup = simulation.sharedSetup(),
               .names = stage.names,
               .matrix = stage.world.scene().matrix,
               .view = simulation.view()};
    if (m_detail != Detail::Full) return;
    m_frame.cellTests.resize(TypePair::cellCount(stage.setup().types.size()));
    m_frame.testsBy.resize(m_objects->slotCount());
}

void FrameRecorder::overlapTested(Slot asker, Slot other)
{
    if (m_detail != Detail::Full) return;
    ++m_frame.cellTests[TypePair(m_objects->inSlot(asker).type, m_objects->inSlot(other).type).index()];
    ++m_frame.testsBy[asker];
    if (m_frame.tests.size() < Frame::mostTestsListed) m_frame.tests.emplace_back(asker, other);
}

void FrameRecorder::pairsFound(const Simulation& simulation)
{
    const CollisionWorld& world = simulation.stage().world;
    const bool timePassed = !m_finished || m_finished->number != m_frame.number;
    m_frame.counts = world.counts();
    m_frame.pathMatters = world.scene().pathMatters;
    recordPairs(simulation, timePassed);
    if (m_detail != Detail::Full) return;

    recordObjects(simulation);
    m_frame.funnel = funnelOf(world.scene(), world.counts());
    m_frame.bodies = simulation.stage().physics.outlines();
    if (const auto* grid = dynamic_cast<const Grid*>(&world.broadPhase())) {
        m_grid.watch(*grid, timePassed);
        m_frame.grid = m_grid.picture(*grid, world.settings().pcl);
    }
}

void FrameRecorder::frameEnded(const Simulation& simulation)
{
    for (const Weapons::Mount& mount : simulation.weapons().mounts()) {
        PoolPicture pool{mount.weapon.key, simulation.weapons().muzzleOf(mount.weapon), mount.pool->counts(), {}};
        if (m_detail == Detail::Full) {
            for (const Bullet& bullet : mount.pool->bullets()) {
                pool.places.push_back(
                    {{pool.weapon, static_cast<std::uint32_t>(bullet.number)}, bullet.lives, bullet.live});
            }
        }
        m_frame.pools.push_back(std::move(pool));
    }
    m_frame.tallies = simulation.reactions().tallies();
    m_finished = std::make_shared<const Frame>(std::move(m_frame));
}

void FrameRecorder::recordPairs(const Simulation& simulation, bool timePassed)
{
    const Stage& stage = simulation.stage();
    const ContactTracker& contacts = stage.world.contacts();
    // A pair that ends may name a bullet whose slot has been fired again, so its identities come from the last frame.
    const auto asRecorded = [this](const Pair& pair) -> const FramePair& {
        const auto place = std::ranges::lower_bound(m_finishedPairs, pair) - m_finishedPairs.begin();
        return m_finished->pairs[static_cast<std::size_t>(place)];
    };
    for (const Pair& pair : contacts.pairs()) {
        const bool begins = std::ranges::binary_search(contacts.begun(), pair);
        // One that an edit made while paused begins then, and the next step does not report it again.
        const Frames age = begins ? 0 : asRecorded(pair).age + (timePassed ? 1 : 0);
        m_frame.pairs.push_back({stage.cast.identityIn(pair.a.slot), stage.cast.identityIn(pair.b.slot), pair.a.slot,
                                 pair.b.slot, age, pair.inPassing});
    }
    for (const Pair& pair : contacts.ended()) m_frame.ended.push_back(asRecorded(pair));
    m_finishedPairs.assign(contacts.pairs().begin(), contacts.pairs().end());
}

void FrameRecorder::recordObjects(const Simulation& simulation)
{
    const Stage& stage = simulation.stage();
    m_frame.objects.resize(m_objects->slotCount());
    for (Slot slot = 0; slot < m_objects->slotCount(); ++slot) {
        const Object& object = m_objects->inSlot(slot);
        if (!object.exists) continue;
        m_frame.objects[slot] = {.identity = stage.cast.identityIn(slot),
                                 .box = object.box,
                                 .from = object.from,
                                 .type = object.type,
                                 .exists = true,
                                 .active = object.active,
                                 .moved = object.moved,
                                 .curious = stage.world.scene().isCurious(object),
                                 .pooled = stage.cast.actorIn(slot) == nullptr};
    }
}

}  // namespace broadscope
