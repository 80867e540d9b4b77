#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/broadphase/grid/pcl_cache.h"

namespace broadscope {

/// A sparse grid with cached PCLs.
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
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& space) override;

    [[nodiscard]] const GridLayout& layout() const { return m_layout; }
    [[nodiscard]] const NodeTable& nodes() const { return m_nodes; }
    [[nodiscard]] const PclCache& pcls() const { return m_pcls; }

    /// The nodes that the last `file` dirtied.
    [[nodiscard]] std::span<const NodeKey> dirtied() const { return m_dirtied; }

    /// Where an object is filed; no nodes if it is not.
    [[nodiscard]] const NodeBlock& footprintOf(Slot slot) const { return m_filings[slot].footprint; }

private:
    struct Filing {
        NodeBlock footprint;
        std::uint32_t life = 0;
        NodeIndex root = 0;  ///< If it is in only one node.
    };

    struct Querier {
        Slot slot = 0;
        NodeIndex root = 0;
        std::uint32_t turn = 0;
        bool hasPcl = false;
    };

    void makeRoom(std::size_t slots);
    void refile(Slot slot, const Scene& scene);
    void moveBetween(Slot slot, const NodeBlock& from, const NodeBlock& to);
    void lineUp(PairSearch& search);
    void fetchAhead(std::size_t place, PairSearch& search) const;
    void ask(const Querier& querier, PairSearch& search);
    void offer(Slot querier, std::span<const Slot> others, PairSearch& search);

    SearchPolicy& m_policy;
    GridLayout m_layout;
    NodeTable m_nodes;
    PclCache m_pcls;
    LargeVector<Filing> m_filings;
    std::vector<NodeKey> m_dirtied;
    LargeVector<Querier> m_queriers;
    LargeVector<Querier> m_unsorted;
    std::vector<std::uint32_t> m_turnStarts;
    std::array<std::size_t, GridLayout::tierCount> m_entriesOnTier{};
    std::size_t m_reservedEntries = 0;

    /// For each slot, the last question that it came up in, so that one filed in several nodes is offered once.
    std::vector<std::uint64_t> m_offeredIn;
    std::vector<bool> m_inSeveralNodes;
    std::size_t m_objectsFiled = 0;
    std::vector<Slot> m_offer;
    std::uint64_t m_question = 0;
};

}  // namespace broadscope
