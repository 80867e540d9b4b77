#include "core/base/prefetch.h"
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
    m_tester.update(scene.objects);
    // The correct policy evicts nothing.
    for (const Slot slot : m_policy.evictions(scene)) {
        m_filings[slot].footprint.forEach([&](NodeKey node) { m_nodes.leave(node, slot); });
        m_filings.set(slot, {}, m_filings[slot].life, m_nodes);
        refile(slot, scene);
    }
}

/// Returns the objects that may have to be filed again. In a large level it does so in the way that waits least for
/// memory.
std::span<const Slot> Grid::changedInFilingOrder(const Scene& scene)
{
    const std::span<const Slot> changed = scene.objects.changed();
    if (scene.objects.slotCount() < objectsThatFillTheCache || !m_pcls.policyIsCorrect()) return changed;
    m_filingOrder.clear();
    m_filingOrder.reserve(scene.objects.slotCount());
    m_reservedEntries == 0 ? listRowByRow(scene) : listThoseLeavingTheirNodes(scene);
    return m_filingOrder;
}

/// Orders the first filing so that nodes which are neighbours lie together in memory from then on.
void Grid::listRowByRow(const Scene& scene)
{
    std::vector<std::pair<std::uint64_t, Slot>> places;
    places.reserve(scene.objects.changed().size());
    for (const Slot slot : scene.objects.changed()) {
        const NodeKey node = m_layout.nodeAt(scene.objects.inSlot(slot).box.centre());
        places.emplace_back(
            std::uint64_t{static_cast<std::uint32_t>(node.row)} << 32U | static_cast<std::uint32_t>(node.column), slot);
    }
    std::ranges::sort(places);
    for (const auto& place : places) m_filingOrder.push_back(place.second);
}

/// Leaves out the objects that plainly stay in their root nodes, and prefetches for the others.
void Grid::listThoseLeavingTheirNodes(const Scene& scene)
{
    for (const Slot slot : scene.objects.changed()) {
        const Object& object = scene.objects.inSlot(slot);
        const Filings::Filing& filing = m_filings[slot];
        const NodeKey root{filing.footprint.columns.first, filing.footprint.rows.first};
        const bool isSame = filing.life == object.life && filing.hasPcl() && scene.takesPart(object);
        if (isSame && !scene.pathMatters.contains(object.type) && m_layout.isSurelyRootOf(root, object.box)) continue;
        m_filingOrder.push_back(slot);
        m_nodes.fetchAround(root);
        if (isSame) m_nodes.fetch(filing.root);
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
    m_tester.reserve(m_reservedEntries);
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
