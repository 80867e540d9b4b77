#pragma once

#include "core/broadphase/broad_phase.h"
#include "core/broadphase/candidate_list.h"

namespace broadscope {

/// Splits a square in four whenever it holds too many objects. An object goes into every quarter that it touches,
/// unless it is larger than a quarter. The tree is built afresh for each search.
class Quadtree final : public BroadPhase {
public:
    static constexpr std::size_t mostInALeaf = 8;

    struct Node {
        double left = 0;
        double top = 0;
        double side = 0;
        std::uint32_t firstChild = 0;  ///< Its four children follow each other in reading order. A leaf has 0.
        std::uint32_t firstMember = 0;
        std::uint32_t memberCount = 0;

        /// Returns true if an area goes into one of the four quarters. One on a dividing line goes to the later
        /// quarter.
        [[nodiscard]] bool sendsTo(std::uint32_t quarter, const Area& area) const
        {
            const auto isOnSide = [](bool later, const Span& span, double middle) {
                return later ? span.high >= middle : span.low < middle;
            };
            return isOnSide(quarter % 2 == 1, area.across, left + side / 2) &&
                   isOnSide(quarter >= 2, area.down, top + side / 2);
        }
    };

    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& /*space*/) override
    {
        return settings.strategy == Strategy::Quadtree;
    }

    /// Returns the nodes, with the root first.
    [[nodiscard]] std::span<const Node> nodes() const { return m_nodes; }
    [[nodiscard]] std::span<const Slot> members() const { return m_members; }

private:
    struct Item {
        Area area;
        Slot slot = 0;
    };

    [[nodiscard]] Node rootAround(const Box& world) const;
    /// Fills a node with the items that `m_waiting` has from `first` on.
    void build(std::uint32_t node, std::size_t first);
    /// Calls `add(slot)` for each member of the nodes that the area touches. Returns how many nodes it visited.
    template <typename Add>
    Count find(const Node& node, const Area& area, Add& add) const;

    std::vector<Item> m_items;
    std::vector<std::uint32_t> m_waiting;  ///< A stack of lists of items, with one list for each depth.
    std::vector<Node> m_nodes{Node{}};
    std::vector<Slot> m_members;
    CandidateList m_candidates;
};

}  // namespace broadscope
