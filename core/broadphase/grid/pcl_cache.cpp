#include "core/broadphase/grid/pcl_cache.h"

namespace broadscope {

// How PCLs are stored on each rung. When they are thrown away and rebuilt is in grid.cpp.

void PclCache::reserve(std::size_t entries)
{
    const std::size_t nodes = NodeTable::nodesFor(entries);
    m_states.reserve(nodes);
    m_copies.reserve(nodes, nodesPerPcl * entries);
    m_links.reserve(nodes, nodesPerPcl * entries);
    m_nodeCopy.reserve(entries);
}

void PclCache::setRung(PclRung rung)
{
    if (rung == m_rung) return;
    for (NodeIndex root = 0; root < m_states.size(); ++root) discard(root);
    m_rung = rung;
}

void PclCache::startNextSearch()
{
    ++m_search;
    while (m_states.size() < m_nodes.indexLimit()) {
        m_states.emplace_back();
        m_copies.addList();
        m_links.addList();
    }
}

void PclCache::store(NodeIndex root, std::span<const NodeIndex> nodes, WorkCounts& counts)
{
    if (m_rung == PclRung::Linked) return m_links.append(root, nodes);

    std::size_t total = 0;
    for (const NodeIndex node : nodes) {
        total += m_nodes.members(node).size();
        prefetch(m_nodes.members(node).data());
    }
    Slot* next = m_copies.resize(root, total).data();
    counts.objectsCopied += total;
    for (const NodeIndex node : nodes) {
        std::span<const Slot> members = m_nodes.members(node);
        // On the lower rungs a node hands over a copy of its list, which is the waste that `no-copy` removes.
        if (m_rung < PclRung::NoCopy) {
            m_nodeCopy.assign(members.begin(), members.end());
            counts.objectsCopied += members.size();
            members = m_nodeCopy;
        }
        next = std::copy_n(members.data(), members.size(), next);
    }
}

}  // namespace broadscope
