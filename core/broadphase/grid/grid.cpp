#include "core/broadphase/grid/grid.h"

#include "core/base/prefetch.h"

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
    m_inSeveralNodes.resize(scene.objects.slotCount());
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
    lineUp(search);
    for (std::size_t place = 0; place < m_queriers.size(); ++place) {
        fetchAhead(place, search);
        ask(m_queriers[place], search);
    }
}

/// In a large level most of the time would go on waiting for memory. This changes nothing but that.
void Grid::fetchAhead(std::size_t place, PairSearch& search) const
{
    const auto querierIn = [&](std::size_t turns) {
        return m_queriers[std::min(place + turns, m_queriers.size() - 1)];
    };
    const ObjectStore& objects = search.scene().objects;
    m_pcls.fetchAhead(querierIn(12).root, querierIn(8).root);
    // Its neighbours in the row above will want it well before its own turn comes.
    prefetch(&objects.inSlot(querierIn(4 + m_queriers.size() / 64).slot));
    if (2 * m_queriers.size() < m_objectsFiled)
        m_pcls.forEachMember(querierIn(4).root, [&](Slot slot) { prefetch(&objects.inSlot(slot)); });
}

/// Node by node, by a counting sort. Neighbours then ask while each other's boxes are still in the processor's cache.
void Grid::lineUp(PairSearch& search)
{
    constexpr Count worthSorting = 256;
    const Count curious = search.counts().curious;
    const std::uint32_t side =
        curious < worthSorting ? 1 : std::bit_floor(static_cast<std::uint32_t>(std::sqrt(curious)));
    const auto wrapped = [side](std::int32_t index) { return static_cast<std::uint32_t>(index) & (side - 1); };
    m_unsorted.clear();
    search.forEachCurious([&](Slot slot) {
        const auto& [block, life, root] = m_filings[slot];
        m_unsorted.push_back({slot, root, wrapped(block.rows.first) * side + wrapped(block.columns.first),
                              block.tier == 0 && block.size() == 1});
    });
    m_turnStarts.assign(std::size_t{side} * side + 1, 0);
    for (const Querier& querier : m_unsorted) ++m_turnStarts[querier.turn + 1];
    std::partial_sum(m_turnStarts.begin(), m_turnStarts.end(), m_turnStarts.begin());
    m_queriers.resize(m_unsorted.size());
    for (const Querier& querier : m_unsorted) m_queriers[m_turnStarts[querier.turn]++] = querier;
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
    m_queriers.reserve(m_reservedEntries);
    m_offer.reserve(m_reservedEntries);
    m_unsorted.reserve(m_reservedEntries);
    m_turnStarts.reserve(m_reservedEntries);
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
    if (to.size() == 1) m_filings[slot].root = m_nodes.find({to.columns.first, to.rows.first, to.tier}).value();
    m_inSeveralNodes[slot] = to.size() > 1;
    m_objectsFiled += (to.size() > 0 ? 1U : 0U);
    m_objectsFiled -= (from.size() > 0 ? 1U : 0U);
}

void Grid::ask(const Querier& querier, PairSearch& search)
{
    search.beginQuery(querier.slot);
    ++m_question;
    if (querier.hasPcl) {
        if (m_pcls.request(querier.root, search.counts())) search.notePclRebuilt();
        m_pcls.forEachList(querier.root, [&](std::span<const Slot> members) { offer(querier.slot, members, search); });
        if (m_entriesOnTier[0] == m_nodes.entryCount()) return;
    }

    const Path reach = search.scene().reach(search.scene().objects.inSlot(querier.slot));
    for (Tier tier = querier.hasPcl ? 1 : 0; tier < GridLayout::tierCount; ++tier) {
        if (m_entriesOnTier[tier] == 0) continue;
        m_nodes.forEachIn(m_layout.searchArea(reach, tier),
                          [&](NodeIndex node) { offer(querier.slot, m_nodes.members(node), search); });
    }
}

void Grid::offer(Slot querier, std::span<const Slot> others, PairSearch& search)
{
    const bool eachIsInOneNode = m_nodes.entryCount() == m_objectsFiled;
    if (eachIsInOneNode) return search.consider(querier, others);
    m_offer.clear();
    for (const Slot other : others) {
        if (!m_inSeveralNodes[other] || std::exchange(m_offeredIn[other], m_question) != m_question)
            m_offer.push_back(other);
    }
    search.consider(querier, m_offer);
}

}  // namespace broadscope
