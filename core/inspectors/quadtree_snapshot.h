#pragma once

#include "core/geometry/box.h"
#include "core/objects/ids.h"

#include <algorithm>
#include <span>
#include <vector>

namespace broadscope {

/// The quadtree on one frame.
struct QuadtreeSnapshot {
    struct Node {
        Box box;
        std::uint32_t firstChild = 0;  ///< Its four children follow each other. A leaf has 0.
        std::uint32_t firstMember = 0;
        std::uint32_t memberCount = 0;
        std::uint32_t depth = 0;

        friend bool operator==(const Node&, const Node&) = default;
    };

    std::vector<Node> nodes;  ///< The root comes first.
    std::vector<Slot> members;

    [[nodiscard]] std::span<const Slot> membersOf(const Node& node) const
    {
        return std::span(members).subspan(node.firstMember, node.memberCount);
    }

    [[nodiscard]] std::vector<const Node*> nodesHolding(Slot slot) const
    {
        std::vector<const Node*> found;
        for (const Node& node : nodes) {
            if (std::ranges::count(membersOf(node), slot) > 0) found.push_back(&node);
        }
        return found;
    }

    friend bool operator==(const QuadtreeSnapshot&, const QuadtreeSnapshot&) = default;
};

}  // namespace broadscope
