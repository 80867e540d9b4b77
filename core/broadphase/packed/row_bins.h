#pragma once

#include "core/broadphase/packed/entry.h"
#include "core/broadphase/packed/row_layout.h"

#include <span>

namespace broadscope::packed {

/// Entries distributed by row, a batch at a time. A batch fits the processor's cache, so the cost of an entry hardly
/// depends on how many there are.
class RowBins {
public:
    /// The number of entries to deal at a time.
    static constexpr std::size_t bestBatch = 4096;

    void reset(const RowLayout& layout);

    /// Puts each entry into every row that it reaches.
    void deal(std::span<const Entry> batch);

    [[nodiscard]] std::uint32_t countOn(std::uint32_t bucket) const { return m_totals[bucket]; }

    /// Calls `visit(entries)` for each batch's part of a bucket.
    template <typename Visit>
    void forEachPart(std::uint32_t bucket, Visit visit) const
    {
        const std::uint32_t* bounds = m_bounds.data() + bucket;
        for (std::size_t batch = 0; batch < m_batches; ++batch, bounds += stride())
            visit(std::span(m_entries.data() + bounds[0], m_entries.data() + bounds[1]));
    }

private:
    [[nodiscard]] std::size_t stride() const { return m_layout.buckets() + 1; }

    std::size_t listBuckets(std::span<const Entry> batch);

    RowLayout m_layout;
    std::size_t m_batches = 0;
    std::uint32_t m_count = 0;
    std::vector<Entry> m_entries;
    std::vector<std::uint32_t> m_bounds;  ///< For each batch, where each bucket begins, and where the last one ends.
    std::vector<std::uint32_t> m_totals;
    // Scratch lists for the current batch.
    std::vector<std::uint32_t> m_keys;
    std::vector<std::uint32_t> m_ranks;
    std::vector<std::uint32_t> m_copies;  ///< Which entry each further key is for.
};

}  // namespace broadscope::packed
