#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/broadphase/grid/pcl_cache.h"
#include "core/broadphase/grid/pcl_tester.h"
#include "core/broadphase/grid/query_order.h"

namespace broadscope {

/// A sparse grid with cached potential collision lists (PCLs). To learn the technique, read grid.cpp.
///
/// An object is filed in its root node, the one that holds its centre, and tests that node's PCL. One that is too
/// large or too fast for that is filed in a block of nodes, on a coarser tier if need be, and reads nodes directly.
class Grid final : public BroadPhase {
public:
    Grid(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& policy);
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;

    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& space) override;

    [[nodiscard]] const GridLayout& layout() const { return m_layout; }
    [[nodiscard]] const NodeTable& nodes() const { return m_nodes; }
    [[nodiscard]] const PclCache& pcls() const { return m_pcls; }

    /// Returns the nodes that the last `file` dirtied.
    [[nodiscard]] std::span<const NodeKey> dirtied() const { return m_dirtied; }

    /// Returns the nodes that an object is filed in, which may be none.
    [[nodiscard]] const NodeBlock& footprintOf(Slot slot) const { return m_filings[slot].footprint; }

private:
    void refile(Slot slot, const Scene& scene);
    void testPcl(const QueryOrder::Query& query, PairSearch& search);

    // Defined in policy_hooks.h.
    [[nodiscard]] NodeBlock footprintFor(const Object& object, const Scene& scene) const;

    // Defined in grid_support.cpp.
    void beginFiling(const Scene& scene);
    [[nodiscard]] std::span<const Slot> changedInFilingOrder(const Scene& scene);
    void listRowByRow(const Scene& scene);
    void listThoseLeavingTheirNodes(const Scene& scene);
    void endFiling(const Scene& scene, WorkCounts& counts);
    void reserveFor(std::size_t slots);
    void searchBeyondPcl(const QueryOrder::Query& query, PairSearch& search);

    SearchPolicy& m_policy;
    GridLayout m_layout;
    NodeTable m_nodes;
    PclCache m_pcls;
    Filings m_filings;
    QueryOrder m_queryOrder;
    PclTester m_tester;
    std::vector<NodeKey> m_dirtied;
    std::vector<Slot> m_filingOrder;
    std::size_t m_reservedEntries = 0;
};

}  // namespace broadscope
