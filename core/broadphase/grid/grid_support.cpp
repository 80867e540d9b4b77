#include "core/broadphase/grid/grid.h"

namespace broadscope {

// The parts of `Grid` that are not the technique itself: setting up, reserving memory, area queries, and objects too
// large for a PCL.

std::unique_ptr<BroadPhase> makeGrid(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
{
    return std::make_unique<Grid>(settings, space, policy);
}

Grid::Grid(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy)
    : m_policy(policy), m_layout(policy.layOut(settings.cellSize, space)),
      m_pcls(m_layout, m_nodes, policy, settings.pcl)
{}

bool Grid::adopt(const BroadPhaseSettings& settings, const Space& space)
{
    if (settings.strategy != Strategy::Grid || m_policy.layOut(settings.cellSize, space) != m_layout) return false;
    m_pcls.setRung(settings.pcl);
    return true;
}

void Grid::gather(const Scene& /*scene*/, const Box& area, std::vector<Slot>& found) const
{
    for (Tier tier = 0; tier < GridLayout::tierCount; ++tier) {
        if (m_filings.entriesOn(tier) == 0) continue;
        m_nodes.forEachIn(m_layout.searchArea({area, area.position()}, tier), [&](NodeIndex node) {
            found.insert(found.end(), m_nodes.members(node).begin(), m_nodes.members(node).end());
        });
    }
}

void Grid::beginFiling(const Scene& scene)
{
    m_filings.resize(scene.objects.slotCount());
    // The correct policy evicts nothing.
    for (const Slot slot : m_policy.evictions(scene)) {
        m_filings[slot].footprint.forEach([&](NodeKey node) { m_nodes.leave(node, slot); });
        m_filings.set(slot, {}, m_filings[slot].life, m_nodes);
        refile(slot, scene);
    }
}

void Grid::endFiling(const Scene& scene, WorkCounts& counts)
{
    reserveFor(scene.objects.slotCount());
    m_dirtied.clear();
    for (const NodeIndex node : m_nodes.dirty()) m_dirtied.push_back(m_nodes.keyOf(node));
    counts.dirtyNodes = m_dirtied.size();
}

/// Reserves room for every slot to be active at once, and half as much again, so that play allocates nothing.
void Grid::reserveFor(std::size_t slots)
{
    const std::size_t entries = std::max(std::min(slots, limits::slotsReservedAhead), m_nodes.entryCount());
    if (entries <= m_reservedEntries) return;
    m_reservedEntries = entries + entries / 2 + GridLayout::mostNodesPerObject;
    m_queryOrder.reserve(m_reservedEntries);
    m_filings.reserve(m_reservedEntries);
    m_nodes.reserve(m_reservedEntries);
    m_pcls.reserve(m_reservedEntries);
    m_dirtied.reserve(NodeTable::nodesFor(m_reservedEntries));
}

/// Reads nodes directly, for what no PCL covers: the coarse tiers, and every tier if the object itself is too large.
void Grid::searchBeyondPcl(const QueryOrder::Query& query, PairSearch& search)
{
    const Path reach = search.scene().reach(search.scene().objects.inSlot(query.slot));
    for (Tier tier = query.hasPcl ? 1 : 0; tier < GridLayout::tierCount; ++tier) {
        if (m_filings.entriesOn(tier) == 0) continue;
        m_nodes.forEachIn(m_layout.searchArea(reach, tier), [&](NodeIndex node) {
            search.consider(query.slot, m_filings.withoutRepeats(m_nodes.members(node)));
        });
    }
}

}  // namespace broadscope
