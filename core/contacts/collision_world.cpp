#include "core/contacts/collision_world.h"

#include "core/base/text.h"
#include "core/objects/motion.h"

#include <stdexcept>

namespace broadscope {

CollisionWorld::CollisionWorld(const Space& space, const BroadPhaseSettings& settings, BroadPhaseMaker maker)
    : m_maker(maker)
{
    if (maker == nullptr) throw std::invalid_argument("broadscope: the function that makes the broad phase is null");
    setSpace(space);
    setSettings(settings);
}

void CollisionWorld::setSpace(const Space& space)
{
    requireValid("the box of the world", space.bounds);
    if (space.wraps() && !(space.bounds.width >= 1 && space.bounds.height >= 1)) {
        throw std::invalid_argument("broadscope: a wrapping world must be at least 1 pixel wide and high");
    }
    const bool seamsChange = space != m_scene.space && (space.wraps() || m_scene.space.wraps());
    if (seamsChange) changeAllTypes();
    m_scene.space = space;
    fitBroadPhase(m_settings);
}

void CollisionWorld::setSettings(const BroadPhaseSettings& settings)
{
    if (!(settings.cellSize > 0) && strategyInfo(settings.strategy).hasCellSize()) {
        throw std::invalid_argument("broadscope: the node size is " + toText(settings.cellSize) +
                                    "; it must be above 0");
    }
    // The broad phase is made first, so that a strategy which cannot be made changes nothing.
    fitBroadPhase(settings);
    if (settings.filters.active != m_scene.filters.active) objects().markAllChanged();
    m_settings = settings;
    m_scene.filters = settings.filters;
    objects().setActiveFirst(settings.filters.active && settings.filters.activeFirst);
}

void CollisionWorld::setInteraction(TypePair cell, bool on)
{
    if (m_scene.matrix.interacts(cell) == on) return;
    m_scene.matrix.set(cell, on);
    m_scene.partners[indexOf(cell.first())].set(cell.second(), on);
    m_scene.partners[indexOf(cell.second())].set(cell.first(), on);
    m_changedTypes.set(cell.first());
    m_changedTypes.set(cell.second());
}

void CollisionWorld::setSwept(TypeId type, bool on)
{
    if (m_scene.swept.contains(type) == on) return;
    m_scene.swept.set(type, on);
    m_changedTypes.set(type);
}

void CollisionWorld::setPolicy(std::unique_ptr<SearchPolicy> policy)
{
    if (!policy) throw std::invalid_argument("broadscope: the search policy is null");
    m_broadPhase.reset();
    m_policy = std::move(policy);
    objects().setRefitsBounds(m_policy->refitsBounds());
    fitBroadPhase(m_settings);
    changeAllTypes();
}

void CollisionWorld::step()
{
    beginStep();
    move();
    findPairs();
}

void CollisionWorld::beginStep()
{
    m_broadPhase->expectSearch();
    objects().rememberPositions();
}

void CollisionWorld::move()
{
    moveByVelocity(objects());
    applyEdges(objects(), m_scene.space);
}

void CollisionWorld::findPairs()
{
    searchForPairs();
    trackContacts();
}

void CollisionWorld::searchForPairs()
{
    applyTypeChanges();
    countObjects();
    m_broadPhase->file(m_scene, m_counts);
    objects().noteSearch();
    if (m_observer != nullptr) m_observer->filed();

    std::vector<Pair>& pairs = m_contacts.open(objects().slotCount());
    PairSearch search(m_scene, *m_policy, m_counts, pairs, m_observer);
    const bool someAreStill = m_counts.moving < m_counts.active;
    if (someAreStill && m_scene.filters.moving && m_policy->keepsStillPairs())
        m_counts.pairsKept = m_contacts.keepStillPairs(objects());
    try {
        m_broadPhase->propose(search);
    } catch (...) {
        m_contacts.abandon();
        throw;
    }
    m_shapeCounts = {.candidates = m_counts.pairsFound};
    if (!objects().mayHaveShapes()) return;
    m_shapeCounts.shapeTests = keepOverlappingShapes(m_scene, *m_policy, m_observer, pairs, m_counts.pairsKept);
    m_counts.pairsFound = pairs.size() - m_counts.pairsKept;
}

void CollisionWorld::fitBroadPhase(const BroadPhaseSettings& settings)
{
    if (m_broadPhase && m_broadPhase->adopt(settings, m_scene.space)) return;
    m_broadPhase = m_maker(settings, m_scene.space, *m_policy);
    objects().useThreads(m_broadPhase->threadPool());
    objects().markAllChanged();
}

void CollisionWorld::changeAllTypes()
{
    for (std::size_t type = 0; type < limits::types; ++type) m_changedTypes.set(typeAt(type));
}

/// Counts the objects of every edited type as moved, or two still objects would never notice a matrix edit.
void CollisionWorld::applyTypeChanges()
{
    if (m_changedTypes.empty()) return;
    m_scene.pathMatters = m_scene.swept;
    forEachCell(limits::types, [this](TypePair cell) {
        if (!m_scene.matrix.interacts(cell)) return;
        if (m_scene.swept.contains(cell.first())) m_scene.pathMatters.set(cell.second());
        if (m_scene.swept.contains(cell.second())) m_scene.pathMatters.set(cell.first());
    });
    for (const Slot slot : objects().visited()) {
        const Object& object = objects().inSlot(slot);
        if (object.active && m_changedTypes.contains(object.type)) objects().disturb(objects().idOf(slot));
    }
    m_changedTypes = {};
}

void CollisionWorld::countObjects()
{
    m_counts = {.visited = objects().visited().size(), .active = objects().activeCount()};
    const std::span<const std::uint32_t> moved = objects().movedByType();
    for (std::size_t type = 0; type < moved.size(); ++type) {
        m_counts.moving += moved[type];
        if (!m_scene.filters.matrix || m_scene.matrix.interactsWithAny(typeAt(type))) m_counts.curious += moved[type];
    }
    if (m_scene.filters.moving) return;
    m_counts.curious = 0;
    for (const Slot slot : objects().visited()) {
        if (m_scene.isCurious(objects().inSlot(slot))) ++m_counts.curious;
    }
}

}  // namespace broadscope
