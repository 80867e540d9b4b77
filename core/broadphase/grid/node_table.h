#pragma once

#include "core/base/list_pool.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/objects/ids.h"

#include <bit>
#include <optional>

namespace broadscope {

/// A node's place in the table. It is given to another node once this one is dropped.
using NodeIndex = std::uint32_t;

/// The nodes that hold something. Empty space costs nothing, so the grid has no bounds.
class NodeTable {
public:
    NodeTable() { reserve(1); }

    /// Reserves memory, so that nothing allocates while the nodes hold at most `entries` entries between them.
    void reserve(std::size_t entries);

    /// Returns the most nodes that `entries` entries can need. Each may have just left one node for another.
    static constexpr std::size_t nodesFor(std::size_t entries) { return 2 * entries; }

    /// `enter` adds an object to a node, and `leave` takes it out. Both make the node dirty.
    void enter(NodeKey key, Slot slot);
    void leave(NodeKey key, Slot slot);

    /// Returns the nodes entered or left since `clearDirty`, each once. A node that became empty is among them.
    [[nodiscard]] std::span<const NodeIndex> dirty() const { return m_dirty; }

    /// Clears the dirty flags, and drops the empty nodes.
    void clearDirty();

    [[nodiscard]] std::optional<NodeIndex> find(NodeKey key) const
    {
        const NodeIndex node = m_buckets[bucketOf(key)].node;
        return node == noNode ? std::nullopt : std::optional(node);
    }

    /// Starts loading what `leave` will read.
    void fetch(NodeIndex node) const
    {
        prefetch(&m_nodes[node]);
        prefetch(members(node).data());
    }

    /// Starts loading what `find` will read for a node and the eight around it.
    void fetchAround(NodeKey key) const
    {
        for (const std::int32_t row : {key.row - 1, key.row, key.row + 1}) {
            for (const std::int32_t column : {key.column - 1, key.column + 1})
                prefetch(&m_buckets[homeOf({column, row, key.tier})]);
        }
    }

    /// Returns the node's own list, with no copy. It is valid until the next `enter`.
    [[nodiscard]] std::span<const Slot> members(NodeIndex node) const { return m_members[node]; }
    [[nodiscard]] NodeKey keyOf(NodeIndex node) const { return m_nodes[node].key; }

    /// Returns a number above every node index. An index that is not in use has no members.
    [[nodiscard]] NodeIndex indexLimit() const { return static_cast<NodeIndex>(m_nodes.size()); }
    [[nodiscard]] std::size_t entryCount() const { return m_entryCount; }

    /// The nodes that exist in a block of at most three by three.
    struct Few {
        std::array<NodeIndex, 9> nodes{};
        std::size_t count = 0;

        [[nodiscard]] std::span<const NodeIndex> list() const { return {nodes.data(), count}; }
    };

    [[nodiscard, gnu::flatten]] Few findFew(const NodeBlock& block) const
    {
        Few found;
        block.forEach([&](NodeKey key) {
            const NodeIndex node = m_buckets[bucketOf(key)].node;
            found.nodes[found.count] = node;
            found.count += node != noNode ? 1 : 0;
        });
        return found;
    }

    template <typename Visit>
    void forEachIn(const NodeBlock& block, Visit visit) const
    {
        // A huge object covers more places than there are nodes, so then it is quicker to go through the nodes.
        if (block.size() > std::int64_t{indexLimit()}) {
            for (NodeIndex node = 0; node < indexLimit(); ++node) {
                if (m_nodes[node].inUse && block.contains(keyOf(node))) visit(node);
            }
            return;
        }
        block.forEach([&](NodeKey key) {
            if (const auto node = find(key)) visit(*node);
        });
    }

private:
    static constexpr NodeIndex noNode = ~NodeIndex{0};

    struct Node {
        NodeKey key;
        bool inUse = false;
        bool dirty = false;
    };

    /// Open addressing, because `std::unordered_map` allocates for every node.
    struct Bucket {
        NodeKey key;
        NodeIndex node = noNode;

        /// It has no branch, since whether a node exists is hard for the processor to guess.
        [[nodiscard]] bool holdsAnotherThan(NodeKey other) const
        {
            const std::int32_t difference =
                (key.column ^ other.column) | (key.row ^ other.row) | (key.tier ^ other.tier);
            return std::min(static_cast<std::uint32_t>(difference), ~node) != 0;
        }
    };

    /// Returns a table size that keeps half of the buckets free, so that searches are short.
    static std::size_t bucketsFor(std::size_t nodes) { return std::bit_ceil(2 * nodes + 1); }

    /// Returns the key's hash bucket. Four neighbours in a row share a cache line. Those groups are spread by two
    /// irrational multipliers, so a dense block of nodes collides less than it would at random.
    [[nodiscard]] std::size_t homeOf(NodeKey key) const
    {
        const auto column = static_cast<std::uint32_t>(key.column);
        const std::uint32_t place =
            column / 4 * 0xc13fa9a9U + static_cast<std::uint32_t>(key.row) * 0x91e10da5U + key.tier * 0x9e3779b9U;
        return (((std::uint64_t{place} * m_buckets.size() >> 32U) & ~std::uint64_t{3}) + column % 4) &
               (m_buckets.size() - 1);
    }

    [[nodiscard]] std::size_t after(std::size_t bucket) const { return (bucket + 1) & (m_buckets.size() - 1); }

    /// Returns the bucket that holds `key`, or the free one where it belongs.
    [[nodiscard]] std::size_t bucketOf(NodeKey key) const
    {
        std::size_t bucket = homeOf(key);
        while (m_buckets[bucket].holdsAnotherThan(key)) bucket = after(bucket);
        return bucket;
    }

    NodeIndex add(NodeKey key);
    void drop(NodeIndex node);
    void markDirty(NodeIndex node);
    void makeBuckets(std::size_t nodes);

    LargeVector<Node> m_nodes;
    LargeVector<Bucket> m_buckets;
    std::vector<NodeIndex> m_free;
    std::vector<NodeIndex> m_dirty;
    ListPool<Slot> m_members;
    std::size_t m_entryCount = 0;
};

}  // namespace broadscope
