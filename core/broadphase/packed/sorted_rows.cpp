#include "core/broadphase/packed/sorted_rows.h"

#include "core/base/prefetch.h"
#include "core/broadphase/packed/counting_sort.h"

#include <limits>
#include <utility>

namespace broadscope::packed {
namespace {

constexpr float beyondAll = std::numeric_limits<float>::infinity();

/// Past this many boxes in one cell, sorting them is quicker than comparing each with each.
constexpr std::uint32_t mostInACell = 96;

template <typename Visit>
void forEachEntry(std::span<const RowBins> bins, std::uint32_t bucket, Visit visit)
{
    for (const RowBins& each : bins) {
        each.forEachPart(bucket, [&](std::span<const Entry> part) {
            for (const Entry& entry : part) visit(entry);
        });
    }
}

}  // namespace

/// Holds the places of a row's arrays, which the compiler would otherwise look up again after every write.
class SortedRows::Writer {
public:
    Writer(SortedRows& rows, std::uint32_t first)
        : m_left(rows.m_left.data() + first), m_top(rows.m_top.data() + first), m_right(rows.m_right.data() + first),
          m_bottom(rows.m_bottom.data() + first), m_tags(rows.m_tags.data() + first)
    {}

    void put(std::uint32_t place, const Entry& entry) const
    {
        m_left[place] = entry.bounds.left;
        m_top[place] = entry.bounds.top;
        m_right[place] = entry.bounds.right;
        m_bottom[place] = entry.bounds.bottom;
        m_tags[place] = entry.tag;
    }

private:
    float* m_left;
    float* m_top;
    float* m_right;
    float* m_bottom;
    Tag* m_tags;
};

class SortedRows::RowSink final : public MatchSink {
public:
    RowSink(const SortedRows& rows, std::uint32_t bucket, PairCollector& collector)
        : m_sortedRows(rows), m_bucket(bucket), m_collector(collector)
    {}

    void take(Matches& matches, Bits found) override
    {
        const RowLayout layout = m_sortedRows.m_layout;
        const float* tops = m_sortedRows.m_top.data() + m_sortedRows.m_rows[m_bucket].first;
        const Tag* tags = m_sortedRows.m_tags.data() + m_sortedRows.m_rows[m_bucket].first;
        m_collector.gather(matches, found, [=, bucket = m_bucket](std::uint32_t a, std::uint32_t b) {
            return Overlap{tags[a], tags[b], layout.bucketOfPair(tops[a], tops[b]) == bucket};
        });
    }

private:
    const SortedRows& m_sortedRows;
    std::uint32_t m_bucket;
    PairCollector& m_collector;
};

template <typename Counts>
class SortedRows::ProbeSink final : public MatchSink {
public:
    ProbeSink(const SortedRows& rows, std::span<const Entry> queriers, const Run* runs, Counts counts,
              PairCollector& collector)
        : m_sortedRows(rows), m_queriers(queriers), m_runs(runs), m_counts(counts), m_collector(collector)
    {}

    void take(Matches& matches, Bits found) override
    {
        m_collector.gather(matches, found, [this](std::uint32_t run, std::uint32_t place) {
            const Entry& querier = m_queriers[m_runs[run].asker];
            const Tag& tag = m_sortedRows.m_tags[place];
            const bool belongsHere =
                m_sortedRows.m_layout.bucketOfPair(querier.bounds.top, m_sortedRows.m_top[place]) == m_runs[run].row;
            return Overlap{querier.tag, tag, m_counts(querier, tag.slot()) && belongsHere};
        });
    }

private:
    const SortedRows& m_sortedRows;
    std::span<const Entry> m_queriers;
    const Run* m_runs;
    Counts m_counts;
    PairCollector& m_collector;
};

void SortedRows::prepare(const RowLayout& layout, std::span<const RowBins> bins, Keeping keeping)
{
    m_layout = layout;
    m_count = 0;
    Row* rows = roomFor(m_rows, layout.buckets());
    std::uint32_t room = 0;
    std::uint32_t fullest = 0;
    for (std::uint32_t bucket = 0; bucket < layout.buckets(); ++bucket) {
        std::uint32_t count = 0;
        for (const RowBins& each : bins) count += each.countOn(bucket);
        rows[bucket] = {.count = count, .first = room, .firstCell = room};
        room += count + mostLanes;
        fullest = std::max(fullest, count);
        m_count += count;
    }
    m_roomPerThread = keeping == Keeping::AllRows ? 0 : fullest + 16 * mostLanes;
    const std::size_t needed = keeping == Keeping::AllRows ? room : m_roomPerThread * bins.size();
    for (std::vector<float>* column : {&m_left, &m_top, &m_right, &m_bottom}) roomFor(*column, needed);
    roomFor(m_tags, needed);
    roomFor(m_cellStarts, needed);
}

std::pair<std::uint32_t, std::uint32_t> SortedRows::shareOf(std::size_t thread, std::size_t threads) const
{
    const auto startOf = [&](std::size_t share) {
        std::uint32_t bucket = 0;
        for (std::size_t before = 0; before < m_count * share / threads; ++bucket) before += m_rows[bucket].count;
        return bucket;
    };
    return {startOf(thread), thread + 1 == threads ? m_layout.buckets() : startOf(thread + 1)};
}

void SortedRows::sortRow(std::uint32_t bucket, std::span<const RowBins> bins, std::size_t thread, Scratch& scratch)
{
    Row row = m_rows[bucket];
    if (m_roomPerThread > 0 && row.count == 0) return;
    if (m_roomPerThread > 0) row.first = row.firstCell = static_cast<std::uint32_t>(thread) * m_roomPerThread;
    measure(row, bucket, bins);

    std::uint32_t* places = roomFor(scratch.places, row.count + 1);
    for (std::uint32_t* cell = places; const RowBins& each : bins) {
        each.forEachPart(bucket, [&cell, row](std::span<const Entry> part) {
            for (const Entry& entry : part) {
                // The next row's part lies just behind this one.
                prefetch(&entry, part.size());
                *cell++ = row.cellAt(entry.bounds.left);
            }
        });
    }
    const std::span starts(m_cellStarts.data() + row.firstCell, static_cast<std::size_t>(row.lastCell) + 2);
    const std::uint32_t fullest = turnKeysIntoPlaces({places, row.count}, starts, 0, roomFor(scratch.ranks, row.count));
    forEachEntry(bins, bucket,
                 [places, place = *places, writer = Writer(*this, row.first)](const Entry& entry) mutable {
                     writer.put(std::exchange(place, *++places), entry);
                 });
    std::fill_n(m_left.data() + row.first + row.count, mostLanes, beyondAll);
    if (fullest > mostInACell) sortFully(row, scratch);
    m_rows[bucket] = row;
}

void SortedRows::sweepRow(std::uint32_t bucket, PairCollector& collector) const
{
    const Row& row = m_rows[bucket];
    if (row.count < 2) return;
    const float disorder = row.fullySorted ? 0 : 1.25F / row.cellsPerPixel;
    RowSink sink(*this, bucket, collector);
    collector.countComparisons(compareWithin(columnsFrom(row.first), row.count, disorder, sink));
}

void SortedRows::probe(std::span<const Entry> queriers, const std::vector<bool>* current, Scratch& scratch,
                       PairCollector& collector) const
{
    const auto isCurrent = [current](const Entry& /*querier*/, Slot slot) {
        return current == nullptr || (*current)[slot];
    };
    probeWhere(queriers, isCurrent, scratch, collector);
}

void SortedRows::probeFat(std::span<const Entry> queriers, const Bounds* actual, Scratch& scratch,
                          PairCollector& collector) const
{
    const auto overlapsNow = [actual](const Entry& querier, Slot slot) {
        return querier.bounds.overlaps(actual[slot]);
    };
    probeWhere(queriers, overlapsNow, scratch, collector);
}

template <typename Counts>
void SortedRows::probeWhere(std::span<const Entry> queriers, Counts counts, Scratch& scratch,
                            PairCollector& collector) const
{
    if (empty()) return;
    // All the runs are looked up before any is read, so that the waits for memory overlap.
    const std::size_t runsAtOnce = 256;
    Run* runs = roomFor(scratch.runs, runsAtOnce + m_layout.buckets());
    ProbeSink<Counts> sink(*this, queriers, runs, counts, collector);
    const Columns boxes = columnsFrom(0);
    const bool outgrowsCache = m_count > objectsThatFillTheCache;
    std::size_t waiting = 0;
    Count comparisons = 0;
    for (std::uint32_t querier = 0; querier < queriers.size(); ++querier) {
        if (outgrowsCache) {
            const Bounds& later = queriers[std::min<std::size_t>(querier + 16, queriers.size() - 1)].bounds;
            const Row& row = m_rows[m_layout.bucketOf(m_layout.rowAt(later.top))];
            prefetch(&m_cellStarts[row.firstCell + row.cellAt(later.left)]);
        }
        const Bounds& bounds = queriers[querier].bounds;
        const RowLayout::Rows rows = m_layout.rowsBetween(bounds.top, bounds.bottom);
        for (std::uint32_t row = 0; row < rows.count; ++row) {
            const Run run = runFor(querier, bounds, m_layout.bucketOf(rows.first + row));
            runs[waiting++] = run;
            if (!outgrowsCache) continue;
            prefetch(m_tags.data() + run.begin + 2);
            for (const float* column : {boxes.left, boxes.top, boxes.right, boxes.bottom}) prefetch(column + run.begin);
        }
        if (waiting >= runsAtOnce)
            comparisons += compareRuns(boxes, {runs, std::exchange(waiting, 0)}, queriers.data(), sink);
    }
    collector.countComparisons(comparisons + compareRuns(boxes, {runs, waiting}, queriers.data(), sink));
}

void SortedRows::measure(Row& row, std::uint32_t bucket, std::span<const RowBins> bins)
{
    if (row.count == 0) return;
    float least = beyondAll;
    float most = -beyondAll;
    float widest = 0;
    forEachEntry(bins, bucket, [&](const Entry& entry) {
        least = std::min(least, entry.bounds.left);
        most = std::max(most, entry.bounds.left);
        widest = std::max(widest, entry.bounds.right - entry.bounds.left);
    });
    row.left = least;
    // With no more cells than this, rounding shifts a border by only a little of a cell.
    row.lastCell = static_cast<std::int32_t>(std::min(row.count, 1U << 18U));
    row.cellsPerPixel = static_cast<float>(row.lastCell) / std::max(most - least, 1e-6F);
    constexpr float pastRounding = 1.000001F;
    row.widest = widest * pastRounding;
}

void SortedRows::markIn(Occupancy& map, float smallQuerier, Scratch& scratch) const
{
    Bounds* boxes = roomFor(scratch.boxes, m_count);
    std::size_t count = 0;
    for (const Row& row : std::span(m_rows).first(m_layout.buckets())) {
        for (std::uint32_t place = row.first; place < row.first + row.count; ++place)
            boxes[count++] = {m_left[place], m_top[place], m_right[place], m_bottom[place]};
    }
    map.mark({boxes, count}, smallQuerier);
}

void SortedRows::sortFully(Row& row, Scratch& scratch)
{
    const std::span entries(roomFor(scratch.batch, row.count), row.count);
    for (std::uint32_t i = 0, place = row.first; i < row.count; ++i, ++place)
        entries[i] = {{m_left[place], m_top[place], m_right[place], m_bottom[place]}, m_tags[place]};
    std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.bounds.left; });
    const Writer writer(*this, row.first);
    for (std::uint32_t i = 0; i < row.count; ++i) writer.put(i, entries[i]);
    row.fullySorted = true;
}

inline Run SortedRows::runFor(std::uint32_t querier, const Bounds& bounds, std::uint32_t bucket) const
{
    const Row& row = m_rows[bucket];
    const std::uint32_t* starts = m_cellStarts.data() + row.firstCell;
    const float from = bounds.left - row.widest;
    Run run{querier, row.first + starts[row.cellAt(from)], row.first + starts[row.cellAt(bounds.right) + 1], bucket};
    if (row.fullySorted) {
        run.begin = firstFrom(from, run.begin, run.end);
        run.end = firstFrom(bounds.right, run.begin, run.end);
    }
    return run;
}

void SortedRows::gather(const Bounds& area, std::vector<Slot>& found) const
{
    if (empty()) return;
    const RowLayout::Rows rows = m_layout.rowsBetween(area.top, area.bottom);
    for (std::uint32_t row = 0; row < rows.count; ++row) {
        const Run run = runFor(0, area, m_layout.bucketOf(rows.first + row));
        for (std::uint32_t place = run.begin; place < run.end; ++place) found.push_back(m_tags[place].slot());
    }
}

std::uint32_t SortedRows::firstFrom(float x, std::uint32_t begin, std::uint32_t end) const
{
    return static_cast<std::uint32_t>(std::lower_bound(m_left.data() + begin, m_left.data() + end, x) - m_left.data());
}

Columns SortedRows::columnsFrom(std::uint32_t place) const
{
    return {m_left.data() + place, m_top.data() + place, m_right.data() + place, m_bottom.data() + place};
}

}  // namespace broadscope::packed
