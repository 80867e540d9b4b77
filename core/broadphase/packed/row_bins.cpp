#include "core/broadphase/packed/row_bins.h"

#include "core/base/bits.h"
#include "core/broadphase/packed/counting_sort.h"

namespace broadscope::packed {

void RowBins::reset(const RowLayout& layout)
{
    m_layout = layout;
    m_batches = 0;
    m_count = 0;
    std::fill_n(roomFor(m_totals, layout.buckets()), layout.buckets(), 0);
}

void RowBins::deal(std::span<const Entry> batch)
{
    if (batch.empty()) return;
    const std::size_t count = listBuckets(batch);
    const std::span bounds(roomFor(m_bounds, (m_batches + 1) * stride()) + m_batches * stride(), stride());
    const std::uint32_t* places = m_keys.data();
    turnKeysIntoPlaces({m_keys.data(), count}, bounds, m_count, roomFor(m_ranks, count));
    for (std::uint32_t bucket = 0; bucket < m_layout.buckets(); ++bucket)
        m_totals[bucket] += bounds[bucket + 1] - bounds[bucket];
    m_count = bounds.back();
    ++m_batches;

    Entry* entries = roomFor(m_entries, m_count);
    std::uint32_t place = places[0];
    for (std::size_t i = 0; i < batch.size(); ++i) entries[std::exchange(place, places[i + 1])] = batch[i];
    for (std::size_t i = batch.size(); i < count; ++i) entries[places[i]] = batch[m_copies[i - batch.size()]];
}

/// Lists each entry's top row, and then the further rows of the few entries that reach into more. Returns how many it
/// listed.
std::size_t RowBins::listBuckets(std::span<const Entry> batch)
{
    const RowLayout layout = m_layout;
    const Entry* destination = m_entries.data() + m_count;
    std::size_t copies = 0;
    for (std::size_t from = 0; from < batch.size(); from += bitsAtOnce) {
        const std::span<const Entry> some = batch.subspan(from, std::min(bitsAtOnce, batch.size() - from));
        const std::size_t mostCopies = copies + some.size() * layout.buckets();
        std::uint32_t* keys = roomFor(m_keys, batch.size() + mostCopies);
        std::uint32_t* originals = roomFor(m_copies, mostCopies);
        Bits tall = 0;
        for (std::size_t i = 0; i < some.size(); ++i) {
            // They will be written in an order that the processor cannot foresee.
            prefetch(destination, from + i + copies);
            const std::uint32_t top = layout.rowAt(some[i].bounds.top);
            keys[from + i] = layout.bucketOf(top);
            tall |= bitIf(layout.rowAt(some[i].bounds.bottom) != top, i);
        }
        forEachBit(tall, [&](std::size_t i) {
            const RowLayout::Rows rows = layout.rowsBetween(some[i].bounds.top, some[i].bounds.bottom);
            for (std::uint32_t row = 1; row < rows.count; ++row, ++copies) {
                keys[batch.size() + copies] = layout.bucketOf(rows.first + row);
                originals[copies] = static_cast<std::uint32_t>(from + i);
            }
        });
    }
    return batch.size() + copies;
}

}  // namespace broadscope::packed
