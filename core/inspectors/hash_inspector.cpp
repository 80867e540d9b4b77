#include "core/inspectors/distances.h"
#include "core/inspectors/hash_snapshot.h"
#include "core/inspectors/snapshot_inspector.h"

namespace broadscope {

BROADSCOPE_FIELDS(SpatialHash::Cell, column, row)
BROADSCOPE_FIELDS(SpatialHash::Entry, cell, slot)
BROADSCOPE_FIELDS(HashSnapshot, cellSize, buckets, entries, oversized)

namespace {

class HashInspector final : public SnapshotInspector<SpatialHash, HashSnapshot> {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot querier, Slot other,
                                          bool /*reported*/) const override
    {
        const HashSnapshot& hash = snapshotIn(frame);
        if (std::ranges::count(hash.oversized, other) > 0)
            return {{true, "Too large for the cells", frame.nameIn(other)}, {true, "Offered to every query", {}}};
        const std::vector<SpatialHash::CellRange> searched = cellsOf(frame, querier);
        for (const SpatialHash::Entry& entry : hash.entries) {
            const auto holdsIt = [&](const SpatialHash::CellRange& range) { return range.contains(entry.cell); };
            if (entry.slot == other && std::ranges::any_of(searched, holdsIt))
                return {{true, "They share a cell", toText(entry.cell)},
                        {true, "Found in its bucket", std::to_string(SpatialHash::bucketOf(entry.cell, hash.buckets))}};
        }
        return {{false, "They share no cell", {}},
                {},
                frame.nameIn(querier) + " touches " + wordsFor(searched) + " and " + frame.nameIn(other) + " touches " +
                    wordsFor(cellsOf(frame, other)) + ", so neither was offered to the other."};
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        return {{"Hash: " + grouped(frame.counts.refiled) + " entries filed",
                 "An object has one entry for each cell that it touches. The table is filled afresh on each frame."},
                {grouped(frame.counts.comparisons) + " entries compared",
                 "A query reads the whole bucket of each of its cells, and other cells may share that bucket."}};
    }

protected:
    [[nodiscard]] HashSnapshot snapshotOf(const SpatialHash& hash, const Scene& /*scene*/, FrameNumber /*now*/,
                                          const HashSnapshot& /*previous*/) const override
    {
        return {hash.cellSize(),
                hash.bucketCount(),
                {hash.entries().begin(), hash.entries().end()},
                {hash.oversized().begin(), hash.oversized().end()}};
    }

private:
    static std::vector<SpatialHash::CellRange> cellsOf(const Frame& frame, Slot slot)
    {
        std::vector<SpatialHash::CellRange> ranges;
        forEachArea(frame.reachOf(slot), frame.setup->space, [&](const Area& area) {
            ranges.push_back(SpatialHash::CellRange::under(area, snapshotIn(frame).cellSize));
        });
        return ranges;
    }

    static std::string wordsFor(const std::vector<SpatialHash::CellRange>& ranges)
    {
        std::string words;
        for (const auto& [first, last] : ranges) {
            words += words.empty() ? "" : ", and ";
            words += first == last ? "cell " + toText(first) : "cells " + toText(first) + " to " + toText(last);
        }
        return words;
    }
};

}  // namespace

const StrategyInspector& hashInspector()
{
    static const HashInspector inspector;
    return inspector;
}

}  // namespace broadscope
