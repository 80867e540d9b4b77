#pragma once

#include "core/base/time.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/frame/identity.h"
#include "core/objects/ids.h"

#include <optional>
#include <vector>

namespace broadscope {

enum class PclStatus : std::uint8_t {
    None,     ///< No curious object has asked for it.
    Stale,    ///< Thrown away, and not asked for since.
    Idle,     ///< Cached, and not asked for this frame.
    Hit,      ///< Asked for, and reused from an earlier frame.
    Rebuilt,  ///< Asked for, and built this frame.
};

/// The last time that a node was dirtied.
struct NodeChange {
    enum class Kind : std::uint8_t { Entered, Left, Nothing };

    NodeKey key;
    FrameNumber frame = 0;
    Kind kind = Kind::Nothing;
    Identity who;
    std::uint32_t others = 0;  ///< Who entered or left on the same frame.

    friend bool operator==(const NodeChange&, const NodeChange&) = default;
};

/// A root node's potential collision list.
struct PclSnapshot {
    PclStatus status = PclStatus::None;
    FrameNumber builtAt = 0;
    /// What last made the PCL stale. It is empty for the first build, and on a rung that always rebuilds.
    std::optional<NodeChange> cause;
    std::uint32_t rebuilds = 0;
    std::uint32_t needlessRebuilds = 0;  ///< Those that gave the same list again.
    std::uint32_t fingerprint = 0;
    /// The PCL's members, if they differ from what its nodes hold. In a correct grid they never do. A game's are always
    /// listed.
    std::optional<std::vector<Slot>> listedMembers;

    [[nodiscard]] bool isCached() const { return status >= PclStatus::Idle; }

    friend bool operator==(const PclSnapshot&, const PclSnapshot&) = default;
};

/// The grid as one frame left it. All lists are sorted.
struct GridSnapshot {
    struct Node {
        NodeKey key;
        std::vector<Slot> members;
        NodeChange change;
        PclSnapshot pcl;

        friend bool operator==(const Node&, const Node&) = default;
    };

    /// A dirty flag is up for less than a frame, so it is remembered for long enough to be seen.
    struct DirtyMark {
        static constexpr Frames lifetime = 30;

        NodeKey key;
        Frames age = 0;
        NodeChange change;

        friend bool operator==(const DirtyMark&, const DirtyMark&) = default;
    };

    GridLayout layout;
    std::vector<Node> nodes;  ///< Those that hold something.
    std::vector<DirtyMark> dirty;

    [[nodiscard]] const Node* find(NodeKey key) const;

    /// Returns a node's last change, or null if none is known. An empty node has one for as long as its dirty mark
    /// lasts.
    [[nodiscard]] const NodeChange* lastChangeOf(NodeKey key) const;

    /// Returns what a node and the eight around it hold now.
    [[nodiscard]] std::vector<Slot> truePcl(NodeKey root) const;

    /// Returns what a node's cached PCL holds. It is empty if none is cached.
    [[nodiscard]] std::vector<Slot> cachedPcl(const Node& root) const;

    /// Returns the nodes that an object is filed in. It searches all the nodes.
    [[nodiscard]] std::vector<const Node*> nodesHolding(Slot slot) const;

    friend bool operator==(const GridSnapshot&, const GridSnapshot&) = default;
};

/// Returns the key as text, such as "(6, 3)".
std::string toText(NodeKey key);

}  // namespace broadscope
