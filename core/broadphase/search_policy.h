#pragma once

#include "core/broadphase/grid/grid_layout.h"
#include "core/broadphase/scene.h"

namespace broadscope {

/// The decisions of a search that are easy to get wrong, each made the right way.
/// `core/faults` replaces them one at a time, to show what goes wrong.
class SearchPolicy {
public:
    virtual ~SearchPolicy() = default;

    /// Neighbours continue across the seam of a wrapping world.
    [[nodiscard]] virtual GridLayout layOut(float cellSize, const Space& space) const { return {cellSize, space}; }

    /// A large or fast object is filed in all the nodes that it needs.
    [[nodiscard]] virtual NodeBlock footprintOf(const Path& reach, const GridLayout& layout) const
    {
        return layout.footprint(reach);
    }

    /// An object leaves its nodes only by moving, so none is ever thrown out.
    [[nodiscard]] virtual std::span<const Slot> evictions(const Scene& /*scene*/) { return {}; }

    /// All eight neighbours feed a root node's PCL.
    [[nodiscard]] virtual bool feeds(NodeKey /*neighbour*/, NodeKey /*root*/) const { return true; }

    /// Every dirty node, an emptied one too, tells the PCLs that depend on it.
    [[nodiscard]] virtual bool tellsDependants(NodeKey /*dirty*/, bool /*emptied*/) { return true; }

    /// So a PCL that is asked for has no flags to read.
    [[nodiscard]] virtual bool readsDirtyFlags(NodeKey /*root*/, const GridLayout& /*layout*/) { return false; }

    /// Two objects that stop while overlapping are still a pair.
    [[nodiscard]] virtual bool keepsStillPairs() const { return true; }

    /// When two curious objects find each other, one leaves the pair to the other.
    [[nodiscard]] virtual bool asksOnce() const { return true; }
};

}  // namespace broadscope
