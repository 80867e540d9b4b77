#include "core/broadphase/quadtree.h"
#include "core/inspectors/distances.h"
#include "core/inspectors/quadtree_snapshot.h"
#include "core/inspectors/snapshot_inspector.h"

namespace broadscope {

BROADSCOPE_FIELDS(QuadtreeSnapshot::Node, box, firstChild, firstMember, memberCount, depth)
BROADSCOPE_FIELDS(QuadtreeSnapshot, nodes, members)

namespace {

class QuadtreeInspector final : public SnapshotInspector<Quadtree, QuadtreeSnapshot> {
public:
    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot querier, Slot other, bool reported) const override
    {
        const QuadtreeSnapshot& tree = snapshotIn(frame);
        const std::vector<const QuadtreeSnapshot::Node*> holders = tree.nodesHolding(other);
        if (holders.empty()) return StrategyInspector::explain(frame, querier, other, reported);
        const QuadtreeSnapshot::Node* found = nullptr;
        forEachArea(frame.reachOf(querier), frame.setup->space, [&](const Area& area) {
            if (found == nullptr) found = firstHolder(tree, tree.nodes.front(), area, other);
        });
        if (found != nullptr || reported)
            return {{true, "The query reached its square",
                     "at depth " + std::to_string((found != nullptr ? found : holders.front())->depth)},
                    {true, "Listed in that square", {}}};
        const QuadtreeSnapshot::Node& home = *holders.front();
        return {{false, "The query did not reach its square", "at depth " + std::to_string(home.depth)},
                {},
                frame.nameIn(other) + " is filed in the " + roughly(home.box.width) + " px square at (" +
                    roughly(home.box.x) + ", " + roughly(home.box.y) +
                    (holders.size() > 1 ? ") and its neighbours" : ")") + ", which " + frame.nameIn(querier) +
                    " does not touch."};
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        return {{"Quadtree: " + grouped(frame.counts.refiled) + " entries filed",
                 "An object has one entry for each square that holds it. The tree is built afresh on each frame."},
                {grouped(frame.counts.comparisons) + " squares visited",
                 "The squares that queries went through on their way down."}};
    }

protected:
    [[nodiscard]] QuadtreeSnapshot snapshotOf(const Quadtree& tree, const Scene& /*scene*/, FrameNumber /*now*/,
                                              const QuadtreeSnapshot& /*previous*/) const override
    {
        QuadtreeSnapshot snapshot{.members = {tree.members().begin(), tree.members().end()}};
        snapshot.nodes.reserve(tree.nodes().size());
        for (const Quadtree::Node& node : tree.nodes()) {
            const auto side = static_cast<float>(node.side);
            snapshot.nodes.push_back(
                {{static_cast<float>(node.left), static_cast<float>(node.top), side, side},
                 node.firstChild,
                 node.firstMember,
                 node.memberCount,
                 static_cast<std::uint32_t>(std::ilogb(tree.nodes().front().side) - std::ilogb(node.side))});
        }
        return snapshot;
    }

private:
    /// Goes down the tree as a query does, and returns the first node on its way that holds the slot, or null.
    static const QuadtreeSnapshot::Node* firstHolder(const QuadtreeSnapshot& tree, const QuadtreeSnapshot::Node& node,
                                                     const Area& area, Slot slot)
    {
        const QuadtreeSnapshot::Node* found = std::ranges::count(tree.membersOf(node), slot) > 0 ? &node : nullptr;
        const Quadtree::Node square{node.box.x, node.box.y, node.box.width};
        for (std::uint32_t quarter = 0; quarter < 4 && node.firstChild != 0 && found == nullptr; ++quarter) {
            if (square.sendsTo(quarter, area))
                found = firstHolder(tree, tree.nodes[node.firstChild + quarter], area, slot);
        }
        return found;
    }
};

}  // namespace

const StrategyInspector& quadtreeInspector()
{
    static const QuadtreeInspector inspector;
    return inspector;
}

}  // namespace broadscope
