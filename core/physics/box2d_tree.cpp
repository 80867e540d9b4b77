#include "core/physics/box2d_tree.h"

#include "core/physics/box2d_body.h"

#include <utility>

namespace broadscope {
namespace {

b2AABB treeBoxOf(const Span& across, const Span& down)
{
    const auto metres = [](double pixels) { return static_cast<float>(pixels / pixelsPerMetre); };
    return {{metres(across.low), metres(down.low)}, {metres(across.high), metres(down.high)}};
}

}  // namespace

Box2dTree::Box2dTree(const Space& space) : m_space(space), m_tree(std::make_unique<b2DynamicTree>())
{
    constexpr std::size_t deeperThanAnyTree = 256;
    m_toVisit.reserve(deeperThanAnyTree);
}

Box2dTree::~Box2dTree() = default;

void Box2dTree::file(const Scene& scene, WorkCounts& counts)
{
    m_filings.resize(scene.objects.slotCount());
    // A tree has fewer branches than leaves, and Box2D hands out the ids of freed nodes first.
    m_slots.resize(2 * m_filings.size());
    for (const Slot slot : scene.objects.changed()) refile(slot, scene, counts);
    findRoot();
}

void Box2dTree::propose(PairSearch& search)
{
    const Scene& scene = search.scene();
    const int laps = m_space.wraps() ? 1 : 0;
    listQueriers(scene);
    for (const Slot querier : m_queriers) {
        search.beginQuery(querier);
        ++m_query;
        const Path reach = scene.reach(scene.objects.inSlot(querier));
        const Span across = spanOf(reach, Direction::Across, m_space);
        const Span down = spanOf(reach, Direction::Down, m_space);
        for (int column = -laps; column <= laps; ++column) {
            for (int row = -laps; row <= laps; ++row) {
                descend(m_root, querier,
                        treeBoxOf(across.shiftedBy(column * lapOf(m_space, Direction::Across)),
                                  down.shiftedBy(row * lapOf(m_space, Direction::Down))),
                        search);
            }
        }
    }
}

/// Lists the curious objects in the tree's own order, so that each goes down much the same branches as the last, which
/// are still in the cache.
void Box2dTree::listQueriers(const Scene& scene)
{
    m_queriers.clear();
    m_queriers.reserve(m_filings.capacity());
    const bool fewAsk = 4 * scene.objects.changed().size() < scene.objects.activeCount() && scene.filters.moving;
    const auto add = [&](Slot slot) {
        if (scene.isCurious(scene.objects.inSlot(slot))) m_queriers.push_back(slot);
    };
    if (fewAsk) return static_cast<void>(std::ranges::for_each(scene.objects.changed(), add));
    m_toVisit.assign(m_root == noNode ? 0 : 1, m_root);
    while (!m_toVisit.empty()) {
        const NodeId id = m_toVisit.back();
        m_toVisit.pop_back();
        if (nodeAt(id).IsLeaf()) {
            add(slotIn(id));
        } else {
            m_toVisit.insert(m_toVisit.end(), {nodeAt(id).child1, nodeAt(id).child2});
        }
    }
}

void Box2dTree::gather(const Scene& /*scene*/, const Box& area, std::vector<Slot>& found) const
{
    struct Gatherer {
        const Box2dTree& tree;
        std::vector<Slot>& slots;

        bool QueryCallback(NodeId leaf)  // NOLINT(readability-identifier-naming): Box2D calls it by this name.
        {
            slots.push_back(tree.slotIn(leaf));
            return true;
        }
    } gatherer{*this, found};
    m_tree->Query(&gatherer, treeBoxOf({area.x, area.right()}, {area.y, area.bottom()}));
}

bool Box2dTree::adopt(const BroadPhaseSettings& settings, const Space& space)
{
    return settings.strategy == Strategy::Box2dTree && space == m_space;
}

void Box2dTree::forEachNode(const std::function<void(const Node&)>& visit) const
{
    std::vector<NodeId> toVisit(m_root == noNode ? 0 : 1, m_root);
    while (!toVisit.empty()) {
        const NodeId id = toVisit.back();
        toVisit.pop_back();
        const b2TreeNode& node = nodeAt(id);
        visit({id, node.parent, node.height,
               Box::between(toPixels(node.aabb.lowerBound), toPixels(node.aabb.upperBound))});
        if (!node.IsLeaf()) toVisit.insert(toVisit.end(), {node.child1, node.child2});
    }
}

/// Returns one of Box2D's own nodes. Box2D gives out any node's box, which is the first member of its public node
/// struct. That is the only way to see the hierarchy, and to count what a query visits.
const b2TreeNode& Box2dTree::nodeAt(NodeId id) const
{
    static_assert(std::is_standard_layout_v<b2TreeNode> && offsetof(b2TreeNode, aabb) == 0);
    return reinterpret_cast<const b2TreeNode&>(m_tree->GetFatAABB(id));
}

void Box2dTree::refile(Slot slot, const Scene& scene, WorkCounts& counts)
{
    const Object& object = scene.objects.inSlot(slot);
    Filing& filing = m_filings[slot];
    if (filing.leaf != noNode && (!scene.takesPart(object) || filing.life != object.life)) {
        m_tree->DestroyProxy(filing.leaf);
        filing.leaf = noNode;
    }
    if (!scene.takesPart(object)) return;

    const Path reach = scene.reach(object);
    const b2AABB box = treeBoxOf(spanOf(reach, Direction::Across, m_space), spanOf(reach, Direction::Down, m_space));
    if (filing.leaf != noNode) {
        if (m_tree->MoveProxy(filing.leaf, box, toMetres(object.box.position() - object.from))) ++counts.refiled;
        return;
    }
    filing = {m_tree->CreateProxy(box, nullptr), object.life};
    m_slots.at(static_cast<std::size_t>(filing.leaf)) = slot;
    ++counts.refiled;
}

void Box2dTree::findRoot()
{
    const auto filed = std::ranges::find_if(m_filings, [](const Filing& filing) { return filing.leaf != noNode; });
    m_root = filed == m_filings.end() ? noNode : filed->leaf;
    while (m_root != noNode && nodeAt(m_root).parent != noNode) m_root = nodeAt(m_root).parent;
}

void Box2dTree::descend(NodeId id, Slot querier, const b2AABB& box, PairSearch& search)
{
    const b2TreeNode& node = nodeAt(id);
    ++search.counts().comparisons;
    if (!b2TestOverlap(node.aabb, box)) return;
    if (!node.IsLeaf()) {
        descend(node.child1, querier, box, search);
        descend(node.child2, querier, box, search);
    } else if (std::exchange(m_filings[slotIn(id)].offeredIn, m_query) != m_query) {
        search.consider(querier, slotIn(id));
    }
}

std::unique_ptr<BroadPhase> makeAnyBroadPhase(const BroadPhaseSettings& settings, const Space& space,
                                              SearchPolicy& policy)
{
    if (settings.strategy == Strategy::Box2dTree) return std::make_unique<Box2dTree>(space);
    return makeBroadPhase(settings, space, policy);
}

}  // namespace broadscope
