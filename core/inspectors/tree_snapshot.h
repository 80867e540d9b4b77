#pragma once

#include "core/base/time.h"
#include "core/geometry/box.h"
#include "core/objects/ids.h"

#include <vector>

namespace broadscope {

/// Box2D's dynamic tree on one frame.
struct TreeSnapshot {
    struct Node {
        Box box;
        std::int32_t parent = -1;  ///< -1 for the root.
        std::int32_t height = -1;  ///< 0 for a leaf, -1 for a node that is not in use.
        Slot slot = 0;             ///< Of a leaf.
        FrameNumber placedAt = 0;  ///< When a leaf was last given a new fat box.

        friend bool operator==(const Node&, const Node&) = default;
    };

    std::vector<Node> nodes;  ///< By Box2D's own ids.

    /// Returns the nodes from the root down to an object's leaf. It is empty if the object has none.
    [[nodiscard]] std::vector<const Node*> pathTo(Slot slot) const
    {
        std::vector<const Node*> path;
        const auto leaf =
            std::ranges::find_if(nodes, [slot](const Node& node) { return node.height == 0 && node.slot == slot; });
        if (leaf != nodes.end()) path.push_back(&*leaf);
        while (!path.empty() && path.back()->parent >= 0)
            path.push_back(&nodes[static_cast<std::size_t>(path.back()->parent)]);
        std::ranges::reverse(path);
        return path;
    }

    friend bool operator==(const TreeSnapshot&, const TreeSnapshot&) = default;
};

}  // namespace broadscope
