#include "core/broadphase/sort_and_sweep.h"
#include "core/inspectors/distances.h"
#include "core/inspectors/snapshot_inspector.h"
#include "core/inspectors/sweep_snapshot.h"

namespace broadscope {

BROADSCOPE_FIELDS(SweepSnapshot, direction)

namespace {

class SweepInspector final : public SnapshotInspector<SortAndSweep, SweepSnapshot> {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot a, Slot b, bool /*reported*/) const override
    {
        const Direction direction = snapshotIn(frame).direction;
        const std::string axis = direction == Direction::Across ? "x" : "y";
        const auto intervalOf = [&](Slot slot) {
            const Span span = spanOf(frame.reachOf(slot), direction, frame.setup->space);
            return roughly(static_cast<float>(span.low)) + " to " + roughly(static_cast<float>(span.high));
        };
        const double gap = gapAlong(frame, frame.reachOf(a), frame.reachOf(b), direction);
        if (gap == 0) return {{true, "Intervals meet on " + axis, {}}, {true, "Reached by the sweep", {}}};
        return {{false, "Intervals are apart on " + axis, "by " + pixelsText(gap) + " px"},
                {},
                "Along " + axis + ", " + frame.nameIn(a) + " covers " + intervalOf(a) + " and " + frame.nameIn(b) +
                    " covers " + intervalOf(b) + ", so the sweep was done with one before it came to the other."};
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        return {{"Sorting: " + grouped(frame.counts.comparisons) + " comparisons",
                 "Last frame's order is nearly right, so about one comparison for each object is enough."}};
    }

protected:
    [[nodiscard]] SweepSnapshot snapshotOf(const SortAndSweep& sweep, const Scene& /*scene*/, FrameNumber /*now*/,
                                           const SweepSnapshot& /*previous*/) const override
    {
        return {sweep.direction()};
    }
};

}  // namespace

const StrategyInspector& sweepInspector()
{
    static const SweepInspector inspector;
    return inspector;
}

}  // namespace broadscope
