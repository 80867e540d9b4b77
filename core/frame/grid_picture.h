#pragma once

#include "core/base/time.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/objects/ids.h"

#include <span>
#include <vector>

namespace broadscope {

enum class PclStatus : std::uint8_t {
    None,     ///< No curious object has asked for it.
    Stale,    ///< Thrown away, and not asked for since.
    Idle,     ///< Cached, and not asked for this frame.
    Hit,      ///< Asked for, and reused from an earlier frame.
    Rebuilt,  ///< Asked for, and built this frame.
};

/// The grid as one frame left it.
struct GridPicture {
    /// A part of `slots`.
    struct Run {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
    };

    struct Node {
        NodeKey key;
        Run members;
        PclStatus status = PclStatus::None;
        Run pcl;  ///< Each member once.
        Frames pclAge = 0;
    };

    /// A dirty flag is up for less than a frame, so it is remembered for long enough to be seen.
    struct DirtyMark {
        static constexpr Frames lifetime = 30;

        NodeKey key;
        Frames age = 0;
    };

    GridLayout layout;
    std::vector<Node> nodes;  ///< Those that hold something, in the order of their keys.
    std::vector<Slot> slots;
    std::vector<DirtyMark> dirty;

    [[nodiscard]] std::span<const Slot> operator[](Run run) const
    {
        return std::span(slots).subspan(run.start, run.size);
    }

    [[nodiscard]] const Node* find(NodeKey key) const
    {
        const auto found = std::ranges::lower_bound(nodes, key, {}, &Node::key);
        return found != nodes.end() && found->key == key ? &*found : nullptr;
    }
};

}  // namespace broadscope
