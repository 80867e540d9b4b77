#include "core/sim/strategy_recorder.h"

#include "core/broadphase/packed/packed.h"
#include "core/broadphase/sort_and_sweep.h"
#include "core/physics/box2d_tree.h"
#include "core/sim/grid_recorder.h"

namespace broadscope {
namespace {

void recordTree(const Box2dTree& tree, Frame& frame, const Frame* previous)
{
    std::vector<TreeSnapshot::Node>& nodes = frame.tree.emplace().nodes;
    const auto before = previous != nullptr && previous->tree ? std::span(previous->tree->nodes)
                                                              : std::span<const TreeSnapshot::Node>();
    tree.forEachNode([&](const Box2dTree::Node& node) {
        const auto id = static_cast<std::size_t>(node.id);
        if (id >= nodes.size()) nodes.resize(id + 1);
        nodes[id] = {node.box, node.parent, node.height};
        if (node.height > 0) return;
        nodes[id].slot = tree.slotIn(node.id);
        const bool asItWas = id < before.size() && before[id].height == 0 && before[id].box == node.box;
        nodes[id].placedAt = asItWas ? before[id].placedAt : frame.number;
    });
}

}  // namespace

void recordStrategy(const CollisionWorld& world, Frame& frame, const Frame* previous)
{
    const BroadPhase* strategy = &world.broadPhase();
    if (const auto* grid = dynamic_cast<const Grid*>(strategy)) recordGrid(*grid, frame, previous);
    if (const auto* sweep = dynamic_cast<const SortAndSweep*>(strategy)) frame.sweep = {sweep->direction()};
    if (const auto* tree = dynamic_cast<const Box2dTree*>(strategy)) recordTree(*tree, frame, previous);
    if (const auto* packed = dynamic_cast<const Packed*>(strategy))
        frame.packed = {packed->rowHeightOf(PackedGroup::Moving), packed->rowHeightOf(PackedGroup::Still)};
}

}  // namespace broadscope
