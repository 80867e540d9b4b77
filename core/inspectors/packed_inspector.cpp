#include "core/broadphase/packed/packed.h"
#include "core/inspectors/distances.h"
#include "core/inspectors/packed_snapshot.h"
#include "core/inspectors/snapshot_inspector.h"

namespace broadscope {

BROADSCOPE_FIELDS(PackedSnapshot, movingRowHeight, stillRowHeight, groups, keptCandidates)

namespace {

/// A frame does not hold the fat boxes. But a candidate of theirs is tested only if the boxes themselves overlap.
StrategyAccount explainFatBoxes(const Frame& frame, Slot a, Slot b)
{
    const double gap = std::max(gapAlong(frame, frame.reachOf(a), frame.reachOf(b), Direction::Across),
                                gapAlong(frame, frame.reachOf(a), frame.reachOf(b), Direction::Down));
    if (gap == 0) return {{true, "Found through a fat box", {}}, {true, "Their boxes were compared", {}}};
    return {{false, "Their boxes are apart", "by " + pixelsText(gap) + " px"},
            {},
            "Their candidates come from fat boxes, and are passed on only while their own boxes overlap. Those are " +
                pixelsText(gap) + " px apart."};
}

class PackedInspector final : public SnapshotInspector<Packed, PackedSnapshot> {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot a, Slot b, bool /*reported*/) const override
    {
        const PackedSnapshot& snapshot = snapshotIn(frame);
        const PackedGroup group = std::max(snapshot.groups[a], snapshot.groups[b]);
        if (group == PackedGroup::InFatBox) return explainFatBoxes(frame, a, b);
        const float height = snapshot.rowHeightOf(group);
        const std::string rows =
            roughly(height) + " px rows of " + (group < PackedGroup::Still ? "moving" : "still") + " objects";
        const auto rowsOf = [&](Slot slot) {
            return snapshot.rowsReached(group, spanOf(frame.reachOf(slot), Direction::Down, frame.setup->space));
        };
        const auto rowText = [&](Slot slot) { return std::to_string(std::llround(rowsOf(slot).low)); };
        const bool shareRow =
            rowsOf(a).touches(rowsOf(b)) || gapAlong(frame, frame.reachOf(a), frame.reachOf(b), Direction::Down) == 0;
        if (!shareRow) {
            return {{false, "In different rows", rowText(a) + " and " + rowText(b)},
                    {},
                    "Among the " + rows + ", " + frame.nameIn(a) + " begins in row " + rowText(a) + " and " +
                        frame.nameIn(b) + " in row " + rowText(b) + ", and neither reaches the other's."};
        }
        // A run goes on for a whole vector, so near neighbours are compared whether their spans meet or not.
        const double gap = gapAlong(frame, frame.reachOf(a), frame.reachOf(b), Direction::Across);
        if (gap == 0)
            return {{true, "They share a row", roughly(height) + " px high"}, {true, "Close along that row", {}}};
        return {{false, "Apart along their row", "by " + pixelsText(gap) + " px"},
                {},
                "They share one of the " + rows + ", which is sorted from left to right, and one ends " +
                    pixelsText(gap) + " px before the other begins."};
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        if (const std::size_t kept = snapshotIn(frame).keptCandidates; kept > 0) {
            return {{"Fat boxes: " + counted(kept, "candidate") + " kept",
                     "Each moving box is stretched along its motion. Fat boxes that overlap stay candidates for "
                     "several frames."},
                    {frame.counts.refiled > 0 ? grouped(frame.counts.refiled) + " objects sorted again"
                                              : grouped(frame.counts.comparisons) + " boxes compared",
                     "Only boxes that overlap count as tested above. The fat boxes are fitted again once enough "
                     "objects have left theirs."}};
        }
        return {{"Rows: " + grouped(frame.counts.comparisons) + " boxes compared",
                 "Boxes are compared eight at a time. Only those that overlap count as tested above."},
                {grouped(frame.counts.refiled) + " still objects sorted",
                 "Still objects are sorted again only once enough objects have stopped or started moving."}};
    }

protected:
    [[nodiscard]] PackedSnapshot snapshotOf(const Packed& packed, const Scene& scene, FrameNumber /*now*/,
                                            const PackedSnapshot& /*previous*/) const override
    {
        std::vector<PackedGroup> groups(scene.objects.slotCount());
        for (Slot slot = 0; slot < groups.size(); ++slot)
            groups[slot] = packed.hasFatBox(slot) ? PackedGroup::InFatBox : packed.groupOf(slot, scene);
        return {packed.rowHeightOf(PackedGroup::Moving), packed.rowHeightOf(PackedGroup::Still), std::move(groups),
                packed.fatBoxes().inUse() ? packed.fatBoxes().candidateCount() : 0};
    }
};

}  // namespace

const StrategyInspector& packedInspector()
{
    static const PackedInspector inspector;
    return inspector;
}

}  // namespace broadscope
