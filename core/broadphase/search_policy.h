#pragma once

#include "core/broadphase/grid/grid_layout.h"
#include "core/broadphase/scene.h"
#include "core/shapes/narrow_phase.h"

namespace broadscope {

/// The decisions of a search that are easy to get wrong, each made the right way.
/// `core/faults` replaces them one at a time, to show what goes wrong.
class SearchPolicy {
public:
    virtual ~SearchPolicy() = default;

    /// Returns the grid's layout. In a wrapping world, neighbours continue across the seam.
    [[nodiscard]] virtual GridLayout layOut(float cellSize, const Space& space) const { return {cellSize, space}; }

    /// Returns the nodes to file an object in. A large or fast object is filed in all the nodes that it needs.
    [[nodiscard]] virtual NodeBlock footprintOf(const Path& reach, const GridLayout& layout) const
    {
        return layout.footprint(reach);
    }

    /// Returns objects to take out of their nodes and file again. A correct grid never needs to.
    [[nodiscard]] virtual std::span<const Slot> evictions(const Scene& /*scene*/) { return {}; }

    /// Returns true if a neighbour's objects belong in a root node's PCL. All eight neighbours' do.
    [[nodiscard]] virtual bool feeds(NodeKey /*neighbour*/, NodeKey /*root*/) const { return true; }

    /// Returns true if a dirty node tells the PCLs that include it. Every one must, even if it has become empty.
    [[nodiscard]] virtual bool tellsDependants(NodeKey /*dirty*/, bool /*emptied*/) { return true; }

    /// Returns true to make a requested PCL be rebuilt because of dirty flags that it reads itself. A correct grid
    /// never needs to, since dirty nodes tell the PCLs.
    [[nodiscard]] virtual bool readsDirtyFlags(NodeKey /*root*/, const GridLayout& /*layout*/) { return false; }

    /// Returns true if two objects that stop while overlapping are still a pair, as they should be.
    [[nodiscard]] virtual bool keepsStillPairs() const { return true; }

    /// Returns true if only one of two curious objects tests their pair, so that it is reported once.
    [[nodiscard]] virtual bool asksOnce() const { return true; }

    /// Returns true if a shape's bounding box is worked out again when it turns, as it must be.
    [[nodiscard]] virtual bool refitsBounds() const { return true; }

    /// Returns true if two shapes overlap at the end of the step. This is the narrow phase's test.
    [[nodiscard]] virtual bool shapesOverlap(const shapes::PlacedShape& a, const shapes::PlacedShape& b) const
    {
        return shapes::overlaps(a, b);
    }
};

}  // namespace broadscope
