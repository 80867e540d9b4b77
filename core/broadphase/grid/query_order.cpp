#include "core/broadphase/grid/query_order.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace broadscope {

void QueryOrder::reserve(std::size_t queries)
{
    m_queries.reserve(queries);
    m_unsorted.reserve(queries);
    m_keyStarts.reserve(queries);
}

/// Sorts by a counting sort, so that neighbours make their queries while each other's boxes are still in the cache.
void QueryOrder::sortByNode(PairSearch& search, const Filings& filings)
{
    constexpr Count worthSorting = 256;
    const Count curious = search.counts().curious;
    const std::uint32_t side =
        curious < worthSorting ? 1 : std::bit_floor(static_cast<std::uint32_t>(std::sqrt(curious)));
    const auto wrapped = [side](std::int32_t index) { return static_cast<std::uint32_t>(index) & (side - 1); };
    m_unsorted.clear();
    const auto add = [&](Slot slot) {
        const Filings::Filing& filing = filings[slot];
        const std::uint32_t key = wrapped(filing.footprint.rows.first) * side + wrapped(filing.footprint.columns.first);
        m_unsorted.push_back({slot, filing.root, key, filing.hasPcl()});
    };
    const Scene& scene = search.scene();
    if (side > 1 && scene.filters.moving) {
        // The order is about to change in any case, so the still objects need not be gone through.
        for (const Slot slot : scene.objects.changed()) {
            const TypeId type = scene.objects.typeIn(slot);
            if (scene.objects.hasMoved(slot) && (!scene.filters.matrix || scene.matrix.interactsWithAny(type)))
                add(slot);
        }
    } else {
        search.forEachCurious(add);
    }
    m_keyStarts.assign(std::size_t{side} * side + 1, 0);
    for (const Query& query : m_unsorted) ++m_keyStarts[query.sortKey + 1];
    std::partial_sum(m_keyStarts.begin(), m_keyStarts.end(), m_keyStarts.begin());
    m_queries.resize(m_unsorted.size());
    for (const Query& query : m_unsorted) m_queries[m_keyStarts[query.sortKey]++] = query;
}

}  // namespace broadscope
