#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/geometry/span.h"

#include <functional>

class b2DynamicTree;
struct b2AABB;
struct b2TreeNode;

namespace broadscope {

/// Box2D's dynamic tree as a strategy. Each object is a leaf with a fat box, in which it can move without being filed
/// again. A curious object goes down every branch whose box it touches.
class Box2dTree final : public BroadPhase {
public:
    using NodeId = std::int32_t;

    struct Node {
        NodeId id = 0;
        NodeId parent = 0;        ///< -1 for the root.
        std::int32_t height = 0;  ///< 0 for a leaf.
        Box box;
    };

    explicit Box2dTree(const Space& space);
    ~Box2dTree() override;

    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& space) override;

    void forEachNode(const std::function<void(const Node&)>& visit) const;
    /// Returns the slot of the object that a leaf stands for.
    [[nodiscard]] Slot slotIn(NodeId leaf) const { return m_slots[static_cast<std::size_t>(leaf)]; }

private:
    static constexpr NodeId noNode = -1;

    struct Filing {
        NodeId leaf = noNode;
        std::uint32_t life = 0;
        std::uint64_t offeredIn = 0;  ///< The last query that it came up in. Across a seam it may come up twice.
    };

    [[nodiscard]] const b2TreeNode& nodeAt(NodeId id) const;
    void refile(Slot slot, const Scene& scene, WorkCounts& counts);
    void findRoot();
    void listQueriers(const Scene& scene);
    void descend(NodeId id, Slot querier, const b2AABB& box, PairSearch& search);

    Space m_space;
    std::unique_ptr<b2DynamicTree> m_tree;
    NodeId m_root = noNode;
    std::vector<Filing> m_filings;  ///< By slot.
    std::vector<Slot> m_slots;      ///< By node.
    std::vector<Slot> m_queriers;
    std::vector<NodeId> m_toVisit;
    std::uint64_t m_query = 0;
};

/// Makes any strategy, `box2d-tree` included. Pass it to a `CollisionWorld` in place of `makeBroadPhase`.
std::unique_ptr<BroadPhase> makeAnyBroadPhase(const BroadPhaseSettings& settings, const Space& space,
                                              SearchPolicy& policy);

}  // namespace broadscope
