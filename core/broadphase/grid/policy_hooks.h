#pragma once

#include "core/broadphase/grid/grid.h"

namespace broadscope {

// Where the grid consults its `SearchPolicy`, so that a mistake can be swapped in on purpose. Each function's comment
// says what it does under the correct policy. Only grid.cpp includes this file.

/// Returns the nodes that the object belongs in. An inactive object belongs in none.
inline NodeBlock Grid::footprintFor(const Object& object, const Scene& scene) const
{
    return scene.takesPart(object) ? m_policy.footprintOf(scene.reach(object), m_layout) : NodeBlock{};
}

/// Returns the nodes whose PCLs include the dirty node: itself and the eight around it.
inline NodeTable::Few PclCache::dependantsOf(NodeIndex dirty)
{
    const NodeKey key = m_nodes.keyOf(dirty);
    if (!m_policy.tellsDependants(key, m_nodes.members(dirty).empty())) return {};
    return m_nodes.findFew(m_layout.neighbourhood(key));
}

/// Returns the root node and those of its eight neighbours that hold something.
inline NodeTable::Few PclCache::nodesAround(NodeIndex root) const
{
    const NodeKey rootKey = m_nodes.keyOf(root);
    NodeTable::Few found = m_nodes.findFew(m_layout.neighbourhood(rootKey));
    if (m_policyIsCorrect) return found;
    const auto isLeftOut = [&](NodeIndex node) { return !m_policy.feeds(m_nodes.keyOf(node), rootKey); };
    found.count = static_cast<std::size_t>(
        std::remove_if(found.nodes.data(), found.nodes.data() + found.count, isLeftOut) - found.nodes.data());
    return found;
}

/// Returns true if the root node's PCL is still good, as far as the rung keeps PCLs at all.
inline bool PclCache::canReuse(NodeIndex root)
{
    if (!m_policyIsCorrect && m_policy.readsDirtyFlags(m_nodes.keyOf(root), m_layout)) return false;
    if (m_rung == PclRung::Uncached) return false;
    return m_rung == PclRung::PerNode ? m_states[root].builtIn == m_search : m_states[root].cached;
}

}  // namespace broadscope
