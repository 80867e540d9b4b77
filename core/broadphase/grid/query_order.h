#pragma once

#include "core/base/prefetch.h"
#include "core/broadphase/grid/filings.h"
#include "core/broadphase/grid/pcl_cache.h"
#include "core/broadphase/pair_search.h"

namespace broadscope {

/// Tuning for large levels, where most of a search would be spent waiting for memory. It takes the curious objects
/// node by node, and prefetches what the coming queries will read. Neither changes the pairs that are found.
class QueryOrder {
public:
    struct Query {
        Slot slot = 0;
        NodeIndex root = 0;
        std::uint32_t sortKey = 0;
        bool hasPcl = false;
        bool sharesRoot = false;  ///< With the next query.
    };

    void reserve(std::size_t queries);

    /// Calls `visit(query)` once for each curious object. In a plain search it prefetches with `tester.fetch(slot)`.
    template <typename Tester, typename Visit>
    void forEachCurious(PairSearch& search, const Filings& filings, const PclCache& pcls, const Tester& tester,
                        Visit visit)
    {
        sortByNode(search, filings);
        const bool fewAreCurious = 2 * m_queries.size() < filings.objectCount();
        for (std::size_t place = 0; place < m_queries.size(); ++place) {
            if (search.isPlain()) {
                prefetchAfter(place, pcls, fewAreCurious, [&](Slot slot) { tester.fetch(slot); });
            } else {
                prefetchAfter(place, pcls, fewAreCurious,
                              [&](Slot slot) { prefetch(&search.scene().objects.inSlot(slot)); });
            }
            Query& query = m_queries[place];
            query.sharesRoot = place + 1 < m_queries.size() && m_queries[place + 1].root == query.root;
            visit(std::as_const(query));
        }
    }

private:
    void sortByNode(PairSearch& search, const Filings& filings);

    template <typename Fetch>
    void prefetchAfter(std::size_t place, const PclCache& pcls, bool membersToo, Fetch fetch) const
    {
        const auto ahead = [&](std::size_t count) { return m_queries[std::min(place + count, m_queries.size() - 1)]; };
        pcls.fetchAhead(ahead(18).root, ahead(12).root);
        // An object is read by its neighbours in the row above, well before its own query.
        fetch(ahead(4 + m_queries.size() / 64).slot);
        if (membersToo) pcls.forEachMember(ahead(6).root, fetch);
    }

    LargeVector<Query> m_queries;
    LargeVector<Query> m_unsorted;
    std::vector<std::uint32_t> m_keyStarts;
};

}  // namespace broadscope
