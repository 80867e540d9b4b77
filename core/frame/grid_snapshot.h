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
    /// What last made it stale. Nothing for its first build, or on a rung that always rebuilds.
    std::optional<NodeChange> cause;
    std::uint32_t rebuilds = 0;
    std::uint32_t futileRebuilds = 0;  ///< Those that gave the same list again.
    std::uint32_t fingerprint = 0;
    /// Its members, only where they are not simply those of its nodes. In a sound grid that is nowhere.
    std::optional<std::vector<Slot>> oddMembers;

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

    /// Of an empty node too, for as long as its mark lasts.
    [[nodiscard]] const NodeChange* lastChangeOf(NodeKey key) const;

    /// What a node and the eight around it hold now.
    [[nodiscard]] std::vector<Slot> truePcl(NodeKey root) const;

    /// What the cached list holds. Empty if none is cached.
    [[nodiscard]] std::vector<Slot> cachedPcl(const Node& root) const;

    /// Searches all the nodes.
    [[nodiscard]] std::vector<const Node*> nodesHolding(Slot slot) const;

    friend bool operator==(const GridSnapshot&, const GridSnapshot&) = default;
};

/// "(6, 3)"
std::string toText(NodeKey key);

}  // namespace broadscope
