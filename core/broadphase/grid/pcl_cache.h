#pragma once

#include "core/broadphase/grid/node_table.h"
#include "core/broadphase/search_policy.h"
#include "core/broadphase/work_counts.h"

#include <typeinfo>
#include <utility>

namespace broadscope {

/// Counts searches: one a frame, and one more for each edit while paused.
using SearchNumber = std::uint64_t;

/// The potential collision list (PCL) of each root node: everything filed in it and in the eight nodes around it.
class PclCache {
public:
    struct State {
        SearchNumber builtIn = 0;  ///< 0: never.
        SearchNumber askedIn = 0;
        bool cached = false;  ///< False once one of its nodes has been dirtied.
    };

    PclCache(const GridLayout& layout, const NodeTable& nodes, SearchPolicy& policy, PclRung rung)
        : m_layout(layout), m_nodes(nodes), m_policy(policy), m_policyIsCorrect(typeid(policy) == typeid(SearchPolicy)),
          m_rung(rung)
    {}

    void reserve(std::size_t entries);
    void setRung(PclRung rung);

    /// Starts a search, by throwing away every PCL that includes a dirty node.
    void beginSearch();

    /// Brings a root node's PCL up to date for a curious object. Returns true if it had to be rebuilt.
    bool request(NodeIndex root, WorkCounts& counts);

    /// Calls `visit(slot)` for each member of a PCL. An object that is filed in several of the nodes comes up once for
    /// each.
    template <typename Visit>
    void forEachMember(NodeIndex root, Visit visit) const
    {
        forEachList(root, [&](std::span<const Slot> members) { std::ranges::for_each(members, visit); });
    }

    /// Calls `visit(members)` with a PCL's own list, or on the linked rung with each list that it links to.
    template <typename Visit>
    void forEachList(NodeIndex root, Visit visit) const
    {
        if (m_rung != PclRung::Linked) return visit(m_copies[root]);
        for (const NodeIndex node : m_links[root]) visit(m_nodes.members(node));
    }

    /// Prefetches for two coming requests: the list of the sooner one, and the record that says where the later one's
    /// list is.
    void fetchAhead(NodeIndex later, NodeIndex sooner) const
    {
        prefetch(&m_states[later]);
        m_copies.fetchAhead(later, sooner);
    }

    /// Returns true unless every object builds a PCL of its own.
    [[nodiscard]] bool isShared() const { return m_rung != PclRung::Uncached; }
    [[nodiscard]] bool policyIsCorrect() const { return m_policyIsCorrect; }
    [[nodiscard]] const State& stateOf(NodeIndex root) const { return m_states[root]; }
    [[nodiscard]] SearchNumber search() const { return m_search; }

private:
    static constexpr std::size_t nodesPerPcl = 9;

    void rebuild(NodeIndex root, WorkCounts& counts);

    // Defined in policy_hooks.h.
    [[nodiscard]] NodeTable::Few dependantsOf(NodeIndex dirty);
    [[nodiscard]] NodeTable::Few nodesAround(NodeIndex root) const;
    [[nodiscard]] bool canReuse(NodeIndex root);

    /// Calls `visit(node)` for each dirty node, and prefetches for those that are coming.
    template <typename Visit>
    void forEachDirty(Visit visit)
    {
        const std::span<const NodeIndex> dirty = m_nodes.dirty();
        for (std::size_t place = 0; place < dirty.size(); ++place) {
            m_nodes.fetchAround(m_nodes.keyOf(dirty[std::min(place + 4, dirty.size() - 1)]));
            visit(dirty[place]);
        }
    }

    void startNextSearch();
    void store(NodeIndex root, std::span<const NodeIndex> nodes, WorkCounts& counts);

    void discard(NodeIndex root)
    {
        if (std::exchange(m_states[root].cached, false)) (m_rung == PclRung::Linked ? m_links : m_copies).clear(root);
    }

    /// Called for an empty node, which is about to be dropped. The next node to get its index starts with no past.
    void forget(NodeIndex root)
    {
        discard(root);
        m_states[root] = {};
    }

    const GridLayout& m_layout;
    const NodeTable& m_nodes;
    SearchPolicy& m_policy;
    bool m_policyIsCorrect;  ///< Then it need not be asked.
    PclRung m_rung;
    SearchNumber m_search = 0;
    LargeVector<State> m_states;
    ListPool<Slot> m_copies;
    ListPool<NodeIndex> m_links;  ///< The PCL's own: a node's list cannot be spliced into nine chains at once.
    std::vector<Slot> m_nodeCopy;
};

}  // namespace broadscope
