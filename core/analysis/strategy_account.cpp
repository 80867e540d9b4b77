#include "core/analysis/strategy_account.h"

#include "core/base/text.h"
#include "core/broadphase/packed/row_layout.h"

namespace broadscope {
namespace {

std::string inPixels(double length)
{
    return (length > 0 && length < 0.1 ? toText(static_cast<float>(length)) : roughly(static_cast<float>(length))) +
           " px";
}

double gapAlong(const Frame& frame, const Path& one, const Path& other, Direction direction)
{
    const Space& space = frame.setup->space;
    return gapBetween(spanOf(one, direction, space), spanOf(other, direction, space), lapOf(space, direction));
}

StrategyAccount sweepAccount(const Frame& frame, Slot a, Slot b)
{
    const Direction direction = frame.sweep.value().direction;
    const std::string axis = direction == Direction::Across ? "x" : "y";
    const auto intervalOf = [&](Slot slot) {
        const Span span = spanOf(frame.reachOf(slot), direction, frame.setup->space);
        return roughly(static_cast<float>(span.low)) + " to " + roughly(static_cast<float>(span.high));
    };
    const double gap = gapAlong(frame, frame.reachOf(a), frame.reachOf(b), direction);
    if (gap == 0) return {{true, "Intervals meet on " + axis, {}}, {true, "Reached by the sweep", {}}};
    return {{false, "Intervals part on " + axis, "by " + inPixels(gap)},
            {},
            "Along " + axis + ", " + frame.nameIn(a) + " covers " + intervalOf(a) + " and " + frame.nameIn(b) +
                " covers " + intervalOf(b) + ", so the sweep was done with one before it came to the other."};
}

StrategyAccount treeAccount(const Frame& frame, Slot querier, Slot other)
{
    const std::vector<const TreeSnapshot::Node*> path = frame.tree.value().pathTo(other);
    const auto gapTo = [&](const TreeSnapshot::Node* node) {
        const Path branch{node->box, node->box.position()};
        return std::max(gapAlong(frame, frame.reachOf(querier), branch, Direction::Across),
                        gapAlong(frame, frame.reachOf(querier), branch, Direction::Down));
    };
    const std::string depth = std::to_string(path.size() - 1);
    const auto missed = std::ranges::find_if(path, [&](const TreeSnapshot::Node* node) { return gapTo(node) > 0; });
    if (missed == path.end())
        return {{true, "Led down to its leaf", "at depth " + depth},
                {true, "Touches its fat box", "of frame " + std::to_string(path.back()->placedAt)}};
    const std::string where = std::to_string(missed - path.begin());
    const std::string what =
        *missed == path.back() ? "the fat box of " : "the branch at depth " + where + " that holds ";
    return {{false, "Turned away in the tree", "depth " + where + " of " + depth},
            {},
            frame.nameIn(querier) + " is " + inPixels(gapTo(*missed)) + " from " + what + frame.nameIn(other) +
                ", so its query went no further that way."};
}

StrategyAccount packedAccount(const Frame& frame, Slot a, Slot b)
{
    const PackedGroup group = std::max(frame.objects[a].group, frame.objects[b].group);
    const float height = frame.packed.value().rowHeightOf(group);
    const std::string rows =
        roughly(height) + " px rows of " + (group < PackedGroup::Still ? "moving" : "still") + " objects";
    const packed::RowLayout layout(height, 1);
    const auto rowsOf = [&](Slot slot) {
        const Span span = spanOf(frame.reachOf(slot), Direction::Down, frame.setup->space);
        const auto rowAt = [&](double y) {
            return static_cast<double>(layout.rowAt(static_cast<float>(y))) - packed::stepOfZero;
        };
        return Span{rowAt(span.low), rowAt(span.high)};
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
        return {{true, "They share a row", roughly(height) + " px high"}, {true, "In the same run of it", {}}};
    return {{false, "Apart along their row", "by " + inPixels(gap)},
            {},
            "They share one of the " + rows + ", which is sorted from left to right, and one ends " + inPixels(gap) +
                " before the other begins."};
}

}  // namespace

StrategyAccount accountFor(const Frame& frame, Slot a, Slot b, bool reported)
{
    // Of two curious objects, the lower slot asks.
    const Slot querier = frame.objects[std::min(a, b)].curious ? std::min(a, b) : std::max(a, b);
    const Slot other = querier == a ? b : a;
    if (frame.grid) return gridAccount(frame, querier, other, reported);
    if (frame.sweep) return sweepAccount(frame, a, b);
    if (frame.tree) return treeAccount(frame, querier, other);
    if (frame.packed) return packedAccount(frame, a, b);
    return {{true, "Distance does not matter", "brute force"}, {true, "Everything is a candidate", {}}};
}

}  // namespace broadscope
