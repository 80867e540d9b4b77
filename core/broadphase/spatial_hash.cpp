#include "core/broadphase/spatial_hash.h"

#include <algorithm>
#include <numeric>

namespace broadscope {

namespace {

template <typename Visit>
void forEachHashCell(const SpatialHash::CellRange& range, Visit visit)
{
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
        for (std::int32_t column = range.first.column; column <= range.last.column; ++column)
            visit(SpatialHash::Cell{column, row});
    }
}

}  // namespace

std::unique_ptr<BroadPhase> makeSpatialHash(const BroadPhaseSettings& settings, const Space& /*space*/,
                                            SearchPolicy& /*policy*/)
{
    return std::make_unique<SpatialHash>(settings.cellSize);
}

SpatialHash::CellRange SpatialHash::CellRange::under(const Area& area, float cellSize)
{
    // Rounding down, and not toward zero, keeps the cells at negative coordinates the same size as the rest.
    const auto along = [cellSize](double value) {
        return static_cast<std::int32_t>(std::clamp(std::floor(value / cellSize), -1e9, 1e9));
    };
    return {{along(area.across.low), along(area.down.low)}, {along(area.across.high), along(area.down.high)}};
}

std::uint32_t SpatialHash::bucketOf(Cell cell, std::uint32_t buckets)
{
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(cell.column) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.row) * 0x85ebca77U;
    return (mixed ^ mixed >> 15U) & (buckets - 1);
}

void SpatialHash::file(const Scene& scene, WorkCounts& counts)
{
    // The limit on one object's cells keeps the table's memory in bounds, however small the cells are.
    const std::size_t objects = scene.objects.visited().size();
    const double mostCells = std::clamp(8e6 / static_cast<double>(objects + 1), 16.0, 4096.0);
    m_unsorted.clear();
    m_unsorted.reserve(4 * std::bit_ceil(std::size_t{scene.objects.slotCount()}));
    m_oversized.clear();
    for (const Slot slot : scene.objects.visited()) {
        const Object& object = scene.objects.inSlot(slot);
        if (!scene.takesPart(object)) continue;
        forEachArea(scene.reach(object), scene.space, [&](const Area& area) {
            const CellRange range = CellRange::under(area, m_cellSize);
            if (range.count() > mostCells) return m_oversized.push_back(slot);
            forEachHashCell(range, [&](Cell cell) { m_unsorted.push_back({cell, slot}); });
        });
    }
    sortIntoBuckets();
    counts.refiled += m_entries.size();
}

/// This is a counting sort. One array then holds all the buckets, and none needs memory of its own.
void SpatialHash::sortIntoBuckets()
{
    m_buckets = std::bit_ceil(static_cast<std::uint32_t>(m_unsorted.size()));
    m_starts.reserve(m_unsorted.capacity() + 1);
    m_starts.assign(m_buckets + 1, 0);
    for (const Entry& entry : m_unsorted) ++m_starts[bucketOf(entry.cell, m_buckets)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.reserve(m_unsorted.capacity());
    m_entries.resize(m_unsorted.size());
    std::for_each(m_unsorted.rbegin(), m_unsorted.rend(),
                  [this](const Entry& entry) { m_entries[--m_starts[bucketOf(entry.cell, m_buckets)]] = entry; });
}

template <typename Add>
Count SpatialHash::find(const Area& area, Add add) const
{
    for (const Slot slot : m_oversized) add(slot);
    const CellRange range = CellRange::under(area, m_cellSize);
    if (range.count() > static_cast<double>(m_entries.size())) {
        for (const Entry& entry : m_entries) {
            if (range.contains(entry.cell)) add(entry.slot);
        }
        return m_entries.size();
    }
    Count compared = 0;
    forEachHashCell(range, [&](Cell cell) {
        const std::uint32_t bucket = bucketOf(cell, m_buckets);
        // Cells that are far apart can share a bucket.
        for (std::uint32_t index = m_starts[bucket]; index < m_starts[bucket + 1]; ++index, ++compared) {
            if (m_entries[index].cell == cell) add(m_entries[index].slot);
        }
    });
    return compared;
}

void SpatialHash::propose(PairSearch& search)
{
    m_candidates.propose(search, [&](const Area& area, auto add) { search.counts().comparisons += find(area, add); });
}

void SpatialHash::gather(const Scene& /*scene*/, const Box& area, std::vector<Slot>& found) const
{
    find(Area::of(area), [&found](Slot slot) { found.push_back(slot); });
}

}  // namespace broadscope
