#pragma once

#include "core/broadphase/packed/compare.h"
#include "core/broadphase/packed/harvest.h"
#include "core/broadphase/packed/occupancy.h"
#include "core/broadphase/packed/row_bins.h"

namespace broadscope::packed {

/// The lists that one thread needs only for a moment.
struct Scratch {
    std::vector<Entry> batch;
    std::vector<std::uint32_t> places;
    std::vector<std::uint32_t> ranks;
    std::vector<Run> runs;
    std::vector<Bounds> boxes;
};

/// Rows of boxes, each sorted from left to right, so that all that a box may overlap in a row is one run of memory.
///
/// Rows are tall enough that few boxes are in two, and low enough that a run is seldom longer than one vector.
class SortedRows {
public:
    enum class Keeping : std::uint8_t {
        AllRows,                        ///< So that it can be probed.
        OneRowPerThread,                ///< Each row takes the place of the last, and so stays in the cache.
        OneRowAHand = OneRowPerThread,  ///< An older name.
    };

    /// Makes room for the entries in `bins`. There is one `RowBins` for each thread.
    void prepare(const RowLayout& layout, std::span<const RowBins> bins, Keeping keeping);

    /// Returns the range of buckets that one thread should sort, for an even share of the work.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> shareOf(std::size_t thread, std::size_t threads) const;

    void sortRow(std::uint32_t bucket, std::span<const RowBins> bins, std::size_t thread, Scratch& scratch);

    /// Finds the overlaps among the boxes of a row that has just been sorted.
    void sweepRow(std::uint32_t bucket, PairCollector& collector) const;

    /// Finds the boxes that each querying entry overlaps. If `current` is given, only slots that are true in it count.
    void probe(std::span<const Entry> queriers, const std::vector<bool>* current, Scratch& scratch,
               PairCollector& collector) const;

    /// As `probe`, for rows of fat boxes. A box counts only if the querier also overlaps `actual[its slot]`.
    void probeFat(std::span<const Entry> queriers, const Bounds* actual, Scratch& scratch,
                  PairCollector& collector) const;

    /// Adds the slots of the boxes that may touch `area`. All rows must have been kept.
    void gather(const Bounds& area, std::vector<Slot>& found) const;

    /// Marks where the boxes are, once all rows are sorted.
    void markIn(Occupancy& map, float smallQuerier, Scratch& scratch) const;

    [[nodiscard]] bool empty() const { return m_count == 0; }
    [[nodiscard]] const RowLayout& layout() const { return m_layout; }

private:
    /// A row is cut into about as many cells as it has boxes, and sorted only as far as by cell.
    struct Row {
        std::uint32_t count = 0;
        std::uint32_t first = 0;      ///< In the arrays of boxes.
        std::uint32_t firstCell = 0;  ///< In `m_cellStarts`.
        float left = 0;
        float cellsPerPixel = 0;
        std::int32_t lastCell = 0;
        float widest = 0;
        bool fullySorted = false;  ///< Because its boxes are bunched in a few cells.

        [[nodiscard]] std::uint32_t cellAt(float x) const
        {
            return static_cast<std::uint32_t>(std::clamp(stepOf((x - left) * cellsPerPixel) - stepOfZero, 0, lastCell));
        }
    };

    class Writer;
    class RowSink;
    template <typename Counts>
    class ProbeSink;

    /// `counts(querier, slot)` says whether an overlap with that slot's box is one to pass on.
    template <typename Counts>
    void probeWhere(std::span<const Entry> queriers, Counts counts, Scratch& scratch, PairCollector& collector) const;

    static void measure(Row& row, std::uint32_t bucket, std::span<const RowBins> bins);

    void sortFully(Row& row, Scratch& scratch);
    [[nodiscard]] Run runFor(std::uint32_t querier, const Bounds& bounds, std::uint32_t bucket) const;
    [[nodiscard]] std::uint32_t firstFrom(float x, std::uint32_t begin, std::uint32_t end) const;
    [[nodiscard]] Columns columnsFrom(std::uint32_t place) const;

    RowLayout m_layout;
    std::size_t m_count = 0;
    std::uint32_t m_roomPerThread = 0;  ///< 0 when all rows are kept.
    std::vector<Row> m_rows;
    std::vector<float> m_left;
    std::vector<float> m_top;
    std::vector<float> m_right;
    std::vector<float> m_bottom;
    std::vector<Tag> m_tags;
    std::vector<std::uint32_t> m_cellStarts;  ///< Counted from the row's first box.
};

}  // namespace broadscope::packed
