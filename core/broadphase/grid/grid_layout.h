#pragma once

#include "core/geometry/sweep.h"

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>

namespace broadscope {

/// Tier 0 has the chosen node size. Each further tier has larger nodes, for objects that would span too many.
using Tier = std::uint8_t;

struct NodeKey {
    std::int32_t column = 0;
    std::int32_t row = 0;
    Tier tier = 0;

    friend constexpr auto operator<=>(const NodeKey&, const NodeKey&) = default;
};

/// Consecutive node indices on one axis. On a wrapping axis they continue from 0, and none comes up twice.
struct NodeRun {
    std::int32_t first = 0;
    std::int32_t count = 0;
    std::int32_t lap = 0;  ///< Nodes round the axis; 0 when it does not wrap.

    [[nodiscard]] constexpr std::int32_t operator[](std::int32_t i) const
    {
        return lap > 0 && first + i >= lap ? first + i - lap : first + i;
    }

    [[nodiscard]] constexpr bool contains(std::int32_t index) const
    {
        const std::int32_t steps = index < first ? index - first + lap : index - first;
        return steps >= 0 && steps < count;
    }

    friend constexpr bool operator==(const NodeRun&, const NodeRun&) = default;
};

/// A rectangle of nodes on one tier.
struct NodeBlock {
    NodeRun columns;
    NodeRun rows;
    Tier tier = 0;

    [[nodiscard]] constexpr std::int64_t size() const { return std::int64_t{columns.count} * rows.count; }

    [[nodiscard]] constexpr bool contains(NodeKey key) const
    {
        return key.tier == tier && columns.contains(key.column) && rows.contains(key.row);
    }

    template <typename Visit>
    void forEach(Visit visit) const
    {
        for (std::int32_t row = 0; row < rows.count; ++row) {
            for (std::int32_t column = 0; column < columns.count; ++column)
                visit(NodeKey{columns[column], rows[row], tier});
        }
    }

    friend constexpr bool operator==(const NodeBlock&, const NodeBlock&) = default;
};

/// The arithmetic of the grid: which node holds a point, and which nodes are neighbours.
///
/// No object reaches more than half a node beyond the nodes that it is filed in. So two objects that overlap are
/// filed in the same node or in neighbours, which is what makes a 3 x 3 search exact.
class GridLayout {
public:
    static constexpr Tier tierCount = 10;
    static constexpr std::int64_t mostNodesPerObject = 32;

    GridLayout() : GridLayout(1, {}) {}
    GridLayout(float cellSize, const Space& space);

    /// Makes a point on the border between two rows belong to the upper row. A world whose y points up needs that.
    void giveBordersToTheRowAbove() { m_down[0].origin += 1e-9 * m_cellSize; }

    [[nodiscard]] float cellSize() const { return m_cellSize; }
    /// Returns the world's space if it wraps, and otherwise the default space, because only wrapping affects the grid.
    [[nodiscard]] const Space& space() const { return m_space; }

    [[nodiscard]] NodeKey nodeAt(Vec2 point) const;
    [[nodiscard]] Box boxOf(NodeKey key) const;

    /// Returns the nodes that an object is filed in. That is its root node alone, if it is no larger than a node.
    [[nodiscard]] NodeBlock footprint(const Path& reach) const;

    /// Returns true if the box's footprint is this node alone. It is quicker than `footprint`, but may return false for
    /// a box that is near a limit, and always does in a wrapping world.
    [[nodiscard]] bool isSurelyRootOf(NodeKey node, const Box& box) const
    {
        return m_across[0].surelyHolds(node.column, box.x, box.right()) &&
               m_down[0].surelyHolds(node.row, box.y, box.bottom());
    }

    /// Returns the node and the eight around it.
    [[nodiscard]] NodeBlock neighbourhood(NodeKey key) const;

    /// Returns the nodes of a tier whose objects may overlap `reach`.
    [[nodiscard]] NodeBlock searchArea(const Path& reach, Tier tier) const;

    friend bool operator==(const GridLayout&, const GridLayout&) = default;

private:
    /// On a wrapping axis the last node takes up the remainder: a thin sliver would part neighbours.
    struct Axis {
        double nodeSize = 1;
        double origin = 0;
        double period = 0;
        std::int32_t lap = 0;

        [[nodiscard]] std::int64_t indexAt(double position) const;
        [[nodiscard]] NodeRun run(std::int64_t first, std::int64_t last) const;
        [[nodiscard]] NodeRun covering(double low, double high) const
        {
            const std::int64_t first = indexAt(low);
            return run(first, high == low ? first : indexAt(high));
        }
        [[nodiscard]] bool surelyHolds(std::int32_t index, double low, double high) const
        {
            constexpr double nearly = 0.9999;
            const double fromMiddle = (low + high) / 2 - origin - (index + 0.5) * nodeSize;
            return lap == 0 && std::max(2 * std::abs(fromMiddle), high - low) < nearly * nodeSize;
        }
        [[nodiscard]] float start(std::int32_t index) const;
        [[nodiscard]] float length(std::int32_t index) const;

        friend bool operator==(const Axis&, const Axis&) = default;
    };

    float m_cellSize;
    Space m_space;
    std::array<Axis, tierCount> m_across;
    std::array<Axis, tierCount> m_down;
};

}  // namespace broadscope
