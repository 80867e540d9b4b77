#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/broadphase/candidate_list.h"

namespace broadscope {

/// Files each object in every cell that it touches. A hash function maps the cells to a table of buckets, so the world
/// may have any size. The table is filled afresh for each search.
class SpatialHash final : public BroadPhase {
public:
    struct Cell {
        std::int32_t column = 0;
        std::int32_t row = 0;

        friend constexpr bool operator==(const Cell&, const Cell&) = default;
    };

    /// The cells from `first` to `last`, both included.
    struct CellRange {
        Cell first;
        Cell last;

        static CellRange under(const Area& area, float cellSize);
        [[nodiscard]] double count() const { return (1.0 + last.column - first.column) * (1.0 + last.row - first.row); }
        [[nodiscard]] bool contains(Cell cell) const
        {
            return cell.column >= first.column && cell.column <= last.column && cell.row >= first.row &&
                   cell.row <= last.row;
        }
    };

    struct Entry {
        Cell cell;
        Slot slot = 0;

        friend constexpr bool operator==(const Entry&, const Entry&) = default;
    };

    explicit SpatialHash(float cellSize) : m_cellSize(cellSize) {}

    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& /*space*/) override
    {
        return settings.strategy == Strategy::Hash && settings.cellSize == m_cellSize;
    }

    /// Returns a cell's bucket in a table of this many, which must be a power of two.
    static std::uint32_t bucketOf(Cell cell, std::uint32_t buckets);
    [[nodiscard]] float cellSize() const { return m_cellSize; }
    [[nodiscard]] std::uint32_t bucketCount() const { return m_buckets; }
    /// Returns the entries, bucket after bucket.
    [[nodiscard]] std::span<const Entry> entries() const { return m_entries; }
    /// Returns the objects that touch too many cells to be filed. Every query is offered them.
    [[nodiscard]] std::span<const Slot> oversized() const { return m_oversized; }

private:
    void sortIntoBuckets();
    /// Calls `add(slot)` for each object in the area's cells. Returns how many entries it compared.
    template <typename Add>
    Count find(const Area& area, Add add) const;

    float m_cellSize;
    std::uint32_t m_buckets = 1;
    std::vector<Entry> m_unsorted;
    std::vector<Entry> m_entries;
    std::vector<std::uint32_t> m_starts{0,
                                        0};  ///< Where each bucket begins in `m_entries`, and then where the last ends.
    std::vector<Slot> m_oversized;
    CandidateList m_candidates;
};

}  // namespace broadscope
