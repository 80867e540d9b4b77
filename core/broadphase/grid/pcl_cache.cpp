#include "core/broadphase/grid/pcl_cache.h"

#include <utility>

namespace broadscope {

void PclCache::reserve(std::size_t entries)
{
    const std::size_t nodes = NodeTable::nodesFor(entries);
    m_states.reserve(nodes);
    m_copies.reserve(nodes, nodesPerPcl * entries);
    m_links.reserve(nodes, nodesPerPcl * entries);
    m_handedOver.reserve(entries);
}

void PclCache::setRung(PclRung rung)
{
    if (rung == m_rung) return;
    for (NodeIndex root = 0; root < m_states.size(); ++root) discard(root);
    m_rung = rung;
}

void PclCache::beginSearch()
{
    ++m_search;
    while (m_states.size() < m_nodes.indexLimit()) {
        m_states.emplace_back();
        m_copies.addList();
        m_links.addList();
    }
    for (const NodeIndex dirty : m_nodes.dirty()) {
        const bool emptied = m_nodes.members(dirty).empty();
        if (m_policy.tellsDependants(m_nodes.keyOf(dirty), emptied)) {
            m_nodes.forEachIn(m_layout.neighbourhood(m_nodes.keyOf(dirty)), [this](NodeIndex root) { discard(root); });
        }
        // An empty node is about to be dropped, and the next owner of its index starts with no past.
        if (!emptied) continue;
        discard(dirty);
        m_states[dirty] = {};
    }
}

bool PclCache::request(NodeIndex root, WorkCounts& counts)
{
    const bool mustRebuild = m_policy.readsDirtyFlags(m_nodes.keyOf(root), m_layout) || !canReuse(m_states[root]);
    ++(mustRebuild ? counts.pclRebuilds : counts.pclHits);
    if (mustRebuild) rebuild(root, counts);
    m_states[root].askedIn = m_search;
    return mustRebuild;
}

bool PclCache::canReuse(const State& state) const
{
    if (m_rung == PclRung::Uncached) return false;
    if (m_rung == PclRung::PerNode) return state.builtIn == m_search;
    return state.cached;
}

void PclCache::rebuild(NodeIndex root, WorkCounts& counts)
{
    discard(root);
    const NodeKey rootKey = m_nodes.keyOf(root);
    std::array<NodeIndex, nodesPerPcl> found{};
    std::size_t count = 0;
    m_layout.neighbourhood(rootKey).forEach([&](NodeKey key) {
        const std::optional<NodeIndex> node = m_nodes.find(key);
        if (node && m_policy.feeds(key, rootKey)) found[count++] = *node;
    });
    if (m_rung == PclRung::Linked) {
        m_links.append(root, {found.data(), count});
    } else {
        fill(root, {found.data(), count}, counts);
    }
    m_states[root].builtIn = m_search;
    m_states[root].cached = true;
}

void PclCache::fill(NodeIndex root, std::span<const NodeIndex> nodes, WorkCounts& counts)
{
    std::size_t total = 0;
    for (const NodeIndex node : nodes) total += m_nodes.members(node).size();
    m_copies.makeRoom(root, total);
    for (const NodeIndex node : nodes) {
        std::span<const Slot> members = m_nodes.members(node);
        if (m_rung < PclRung::NoCopy) {
            m_handedOver.assign(members.begin(), members.end());
            counts.objectsCopied += members.size();
            members = m_handedOver;
        }
        m_copies.append(root, members);
        counts.objectsCopied += members.size();
    }
}

void PclCache::discard(NodeIndex root)
{
    if (!std::exchange(m_states[root].cached, false)) return;
    (m_rung == PclRung::Linked ? m_links : m_copies).clear(root);
}

}  // namespace broadscope
