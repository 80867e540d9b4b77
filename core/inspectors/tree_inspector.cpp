#include "core/inspectors/distances.h"
#include "core/inspectors/snapshot_inspector.h"
#include "core/inspectors/tree_snapshot.h"
#include "core/physics/box2d_tree.h"

namespace broadscope {

BROADSCOPE_FIELDS(TreeSnapshot::Node, box, parent, height, slot, placedAt)
BROADSCOPE_FIELDS(TreeSnapshot, nodes)

namespace {

class TreeInspector final : public SnapshotInspector<Box2dTree, TreeSnapshot> {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot querier, Slot other,
                                          bool /*reported*/) const override
    {
        const std::vector<const TreeSnapshot::Node*> path = snapshotIn(frame).pathTo(other);
        const auto gapTo = [&](const TreeSnapshot::Node* node) {
            const Path branch{node->box, node->box.position()};
            return std::max(gapAlong(frame, frame.reachOf(querier), branch, Direction::Across),
                            gapAlong(frame, frame.reachOf(querier), branch, Direction::Down));
        };
        const std::string depth = std::to_string(path.size() - 1);
        const auto missed = std::ranges::find_if(path, [&](const TreeSnapshot::Node* node) { return gapTo(node) > 0; });
        if (missed == path.end())
            return {{true, "The query reached its leaf", "at depth " + depth},
                    {true, "Touches its fat box", "of frame " + std::to_string(path.back()->placedAt)}};
        const std::string where = std::to_string(missed - path.begin());
        const std::string what =
            *missed == path.back() ? "the fat box of " : "the branch at depth " + where + " that holds ";
        return {{false, "The query stopped above it", "depth " + where + " of " + depth},
                {},
                frame.nameIn(querier) + " is " + pixelsText(gapTo(*missed)) + " px from " + what + frame.nameIn(other) +
                    ", so its query went no further that way."};
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        return {{"Tree: " + grouped(frame.counts.comparisons) + " boxes visited",
                 "The branches and leaves that queries were compared with on their way down."},
                {grouped(frame.counts.refiled) + " leaves reinserted",
                 "Objects that left their fat boxes, and so were put into the tree again."}};
    }

protected:
    [[nodiscard]] TreeSnapshot snapshotOf(const Box2dTree& tree, const Scene& /*scene*/, FrameNumber now,
                                          const TreeSnapshot& previous) const override
    {
        std::vector<TreeSnapshot::Node> nodes;
        const std::vector<TreeSnapshot::Node>& before = previous.nodes;
        tree.forEachNode([&](const Box2dTree::Node& node) {
            const auto id = static_cast<std::size_t>(node.id);
            if (id >= nodes.size()) nodes.resize(id + 1);
            nodes[id] = {node.box, node.parent, node.height};
            if (node.height > 0) return;
            nodes[id].slot = tree.slotIn(node.id);
            const bool asItWas = id < before.size() && before[id].height == 0 && before[id].box == node.box;
            nodes[id].placedAt = asItWas ? before[id].placedAt : now;
        });
        return {std::move(nodes)};
    }
};

}  // namespace

const StrategyInspector& treeInspector()
{
    static const TreeInspector inspector;
    return inspector;
}

}  // namespace broadscope
