#include "core/broadphase/grid/grid.h"

#include <bit>
#include <numeric>
#include <utility>

namespace broadscope {

Grid::Grid(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
    : m_policy(policy), m_layout(policy.layOut(settings.cellSize, space)),
      m_pcls(m_layout, m_nodes, policy, settings.pcl)
{}

void Grid::file(const Scene& scene, WorkCounts& counts)
{
    m_filings.resize(scene.objects.slotCount());
    m_offeredIn.resize(scene.objects.slotCount());
    for (const Slot slot : m_policy.evictions(scene)) {
        moveBetween(slot, std::exchange(m_filings[slot].footprint, {}), {});
        refile(slot, scene);
    }
    for (const Slot slot : scene.objects.changed()) refile(slot, scene);
    makeRoom(scene.objects.slotCount());

    m_pcls.beginSearch();
    m_dirtied.clear();
    for (const NodeIndex node : m_nodes.dirty()) m_dirtied.push_back(m_nodes.keyOf(node));
    counts.dirtyNodes = m_dirtied.size();
    m_nodes.clearDirty();
}

void Grid::propose(PairSearch& search)
{
    // Row by row, by a counting sort. Neighbours then ask while each other's boxes are still in the processor's cache.
    const std::size_t bands = std::bit_ceil(search.counts().curious / 256 + 1);
    const auto bandOf = [&](Slot slot) { return static_cast<std::size_t>(footprintOf(slot).rows.first) & (bands - 1); };
    m_bandStarts.assign(bands + 1, 0);
    search.forEachCurious([&](Slot asker) { ++m_bandStarts[bandOf(asker) + 1]; });
    std::partial_sum(m_bandStarts.begin(), m_bandStarts.end(), m_bandStarts.begin());
    m_askers.resize(m_bandStarts.back());
    search.forEachCurious([&](Slot asker) { m_askers[m_bandStarts[bandOf(asker)]++] = asker; });
    for (const Slot asker : m_askers) ask(asker, search);
}

bool Grid::adopt(const BroadPhaseSettings& settings, const Space& space)
{
    if (settings.strategy != Strategy::Grid || m_policy.layOut(settings.cellSize, space) != m_layout) return false;
    m_pcls.setRung(settings.pcl);
    return true;
}

/// Room for every slot to be active at once, and half as much again, so that play allocates nothing.
void Grid::makeRoom(std::size_t slots)
{
    const std::size_t entries = std::max(slots, m_nodes.entryCount());
    if (entries <= m_reservedEntries) return;
    m_reservedEntries = entries + entries / 2 + GridLayout::mostNodesPerObject;
    m_askers.reserve(m_reservedEntries);
    m_bandStarts.reserve(m_reservedEntries);
    m_nodes.reserve(m_reservedEntries);
    m_pcls.reserve(m_reservedEntries);
    m_dirtied.reserve(NodeTable::nodesFor(m_reservedEntries));
}

void Grid::refile(Slot slot, const Scene& scene)
{
    const Object& object = scene.objects.inSlot(slot);
    const NodeBlock wanted =
        scene.takesPart(object) ? m_policy.footprintOf(scene.reach(object), m_layout) : NodeBlock{};
    Filing& filing = m_filings[slot];
    if (filing.life != object.life) {
        // A new life is another object, even in the same node.
        moveBetween(slot, filing.footprint, {});
        filing = {{}, object.life};
    }
    // Moving inside a node dirties nothing.
    if (wanted == filing.footprint) return;
    moveBetween(slot, filing.footprint, wanted);
    filing.footprint = wanted;
}

void Grid::moveBetween(Slot slot, const NodeBlock& from, const NodeBlock& to)
{
    from.forEach([&](NodeKey key) {
        if (to.contains(key)) return;
        m_nodes.leave(key, slot);
        --m_entriesOnTier[key.tier];
    });
    to.forEach([&](NodeKey key) {
        if (from.contains(key)) return;
        m_nodes.enter(key, slot);
        ++m_entriesOnTier[key.tier];
    });
}

void Grid::ask(Slot asker, PairSearch& search)
{
    search.beginQuery(asker);
    ++m_question;
    const auto offer = [&](Slot other) {
        if (m_offeredIn[other] == m_question) return;
        m_offeredIn[other] = m_question;
        search.consider(asker, other);
    };

    const NodeBlock& footprint = footprintOf(asker);
    const bool hasPcl = footprint.tier == 0 && footprint.size() == 1;
    if (hasPcl) {
        const NodeIndex root = m_nodes.find({footprint.columns.first, footprint.rows.first}).value();
        if (m_pcls.request(root, search.counts())) search.notePclRebuilt();
        m_pcls.forEachMember(root, offer);
    }

    const Path reach = search.scene().reach(search.scene().objects.inSlot(asker));
    for (Tier tier = hasPcl ? 1 : 0; tier < GridLayout::tierCount; ++tier) {
        if (m_entriesOnTier[tier] == 0) continue;
        m_nodes.forEachIn(m_layout.searchArea(reach, tier), [&](NodeIndex node) {
            for (const Slot other : m_nodes.members(node)) offer(other);
        });
    }
}

}  // namespace broadscope
