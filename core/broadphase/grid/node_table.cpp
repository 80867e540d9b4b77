#include "core/broadphase/grid/node_table.h"

namespace broadscope {

void NodeTable::reserve(std::size_t entries)
{
    const std::size_t nodes = nodesFor(entries);
    m_nodes.reserve(nodes);
    m_free.reserve(nodes);
    m_dirty.reserve(nodes);
    m_members.reserve(nodes, entries);
    m_buckets.reserve(bucketsFor(nodes));
    makeBuckets(m_nodes.size());
}

void NodeTable::clearDirty()
{
    for (const NodeIndex node : m_dirty) {
        m_nodes[node].dirty = false;
        if (members(node).empty()) drop(node);
    }
    m_dirty.clear();
}

NodeIndex NodeTable::add(NodeKey key)
{
    if (m_free.empty()) {
        m_free.push_back(indexLimit());
        m_nodes.emplace_back();
        m_members.addList();
        makeBuckets(m_nodes.size());
    }
    const NodeIndex node = m_free.back();
    m_free.pop_back();
    m_nodes[node] = {key, true, false};
    m_buckets[bucketOf(key)] = {key, node};
    return node;
}

void NodeTable::drop(NodeIndex node)
{
    m_nodes[node].inUse = false;
    m_free.push_back(node);

    // Keys that were pushed past this bucket are placed again, or a search would stop short at the gap.
    const std::size_t gap = bucketOf(keyOf(node));
    m_buckets[gap] = {};
    for (std::size_t next = after(gap); m_buckets[next].node != noNode; next = after(next)) {
        const Bucket displaced = m_buckets[next];
        m_buckets[next] = {};
        m_buckets[bucketOf(displaced.key)] = displaced;
    }
}

void NodeTable::makeBuckets(std::size_t nodes)
{
    if (bucketsFor(nodes) <= m_buckets.size()) return;
    m_buckets.assign(bucketsFor(nodes), {});
    for (NodeIndex node = 0; node < indexLimit(); ++node) {
        if (m_nodes[node].inUse) m_buckets[bucketOf(keyOf(node))] = {keyOf(node), node};
    }
}

}  // namespace broadscope
