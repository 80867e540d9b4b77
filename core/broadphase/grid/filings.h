#pragma once

#include "core/broadphase/grid/node_table.h"

#include <utility>

namespace broadscope {

/// Remembers which nodes each object is filed in. A large object is in several, so this also drops the repeats from
/// a query's candidates.
class Filings {
public:
    struct Filing {
        NodeBlock footprint;
        std::uint32_t life = 0;
        NodeIndex root = 0;  ///< Meaningful only if the footprint is one node.

        /// Returns true if the object is small enough to use its root node's PCL.
        [[nodiscard]] bool hasPcl() const { return footprint.tier == 0 && footprint.size() == 1; }
    };

    void resize(std::size_t slots)
    {
        m_filings.resize(slots);
        m_lastQuery.resize(slots);
        m_inSeveralNodes.resize(slots);
    }

    void reserve(std::size_t entries) { m_candidates.reserve(entries); }

    [[nodiscard]] const Filing& operator[](Slot slot) const { return m_filings[slot]; }

    /// Records an object's new footprint. Call it after the object has entered those nodes.
    void set(Slot slot, const NodeBlock& footprint, std::uint32_t life, const NodeTable& nodes)
    {
        Filing& filing = m_filings[slot];
        count(filing.footprint, -1);
        count(footprint, 1);
        filing = {footprint, life};
        if (footprint.size() == 1)
            filing.root = nodes.find({footprint.columns.first, footprint.rows.first, footprint.tier}).value();
        m_inSeveralNodes[slot] = footprint.size() > 1;
    }

    [[nodiscard]] std::size_t objectCount() const { return static_cast<std::size_t>(m_objects); }
    [[nodiscard]] std::size_t entriesOn(Tier tier) const { return static_cast<std::size_t>(m_entriesOnTier[tier]); }
    [[nodiscard]] bool usesCoarseTiers() const { return m_entriesOnTier[0] != m_entries; }

    void beginQuery() { ++m_query; }

    /// Returns the members that have not yet come up in this query. The result is valid until the next call.
    [[nodiscard]] std::span<const Slot> withoutRepeats(std::span<const Slot> members)
    {
        if (m_entries == m_objects) return members;
        m_candidates.clear();
        for (const Slot slot : members) {
            if (!m_inSeveralNodes[slot] || std::exchange(m_lastQuery[slot], m_query) != m_query)
                m_candidates.push_back(slot);
        }
        return m_candidates;
    }

private:
    void count(const NodeBlock& footprint, std::int64_t sign)
    {
        m_entriesOnTier[footprint.tier] += sign * footprint.size();
        m_entries += sign * footprint.size();
        if (footprint.size() > 0) m_objects += sign;
    }

    LargeVector<Filing> m_filings;
    std::array<std::int64_t, GridLayout::tierCount> m_entriesOnTier{};
    std::int64_t m_entries = 0;
    std::int64_t m_objects = 0;

    std::vector<bool> m_inSeveralNodes;
    std::vector<std::uint64_t> m_lastQuery;  ///< For each slot, the last query that it came up in.
    std::vector<Slot> m_candidates;
    std::uint64_t m_query = 0;
};

}  // namespace broadscope
