#pragma once

#include "core/broadphase/grid/filings.h"
#include "core/broadphase/grid/pcl_cache.h"
#include "core/broadphase/grid/query_order.h"
#include "core/broadphase/packed/entry.h"

namespace broadscope {

/// Tuning for a search that nobody watches. It makes the same tests as `PairSearch::consider`, and finds the same
/// pairs, but from a compact copy of the boxes and with vector instructions. The curious objects of one node all test
/// the same PCL, so for them its members' boxes are first laid side by side.
class PclTester {
public:
    /// A member is tested by a querier whose slot is below its rank.
    using Rank = std::int32_t;

    /// As many members as one comparison takes, with each of their sides in an array of its own.
    struct Block {
        static constexpr std::size_t size = 16;

        std::array<float, size> left{};
        std::array<float, size> top{};
        std::array<float, size> right{};
        std::array<float, size> bottom{};
        std::array<Rank, size> ranks{};
    };

    void reserve(std::size_t entries);

    /// Copies the boxes that have changed. Called before each search.
    void update(const ObjectStore& objects);

    /// Starts loading what a test of this object will read.
    void fetch(Slot slot) const { prefetch(m_bounds.data(), slot); }

    /// Tests a querier against its root node's PCL. The search must be plain.
    void test(const QueryOrder::Query& query, const PclCache& pcls, Filings& filings, PairSearch& search);
    /// Hands over the pairs that are still waiting. Called after the last test.
    void finish(PairSearch& search);

private:
    void testList(Slot querier, std::span<const Slot> members, PairSearch& search);
    void addPair(Slot querier, Slot other, PairSearch& search);
    void copyBoxes(NodeIndex root, const PclCache& pcls, Filings& filings, const Scene& scene);
    void rankFor(TypeId querier, const Scene& scene);
    void testCopies(Slot querier, PairSearch& search);

    LargeVector<packed::Bounds> m_bounds;  ///< By slot.
    std::optional<NodeIndex> m_root;       ///< The node whose PCL is in the blocks.
    std::optional<TypeId> m_onlyType;      ///< The members' type, if they have just one.
    std::optional<TypeId> m_rankedFor;     ///< Empty while the ranks go by motion alone.
    /// Pairs wait here while their ids are prefetched.
    std::array<std::pair<Slot, Slot>, 32> m_waiting;
    std::size_t m_waitingCount = 0;
    std::vector<Slot> m_members;
    std::vector<Block> m_blocks;  ///< It never shrinks.
};

// Both take up to 64 members. They return which of them `querier` tests and overlaps, and add to the count of tests.
Bits testBlocks(std::span<const PclTester::Block> blocks, Slot querier, const packed::Bounds& box, Count& tests);
Bits testMembers(std::span<const Slot> members, Slot querier, const packed::Bounds* bounds, const Scene& scene,
                 Count& tests);

}  // namespace broadscope
