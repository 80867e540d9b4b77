#pragma once

#include "core/analysis/pair_rules.h"
#include "core/analysis/shape_oracle.h"
#include "core/frame/frame_fwd.h"
#include "core/geometry/space.h"
#include "core/objects/ids.h"

namespace broadscope {

/// How two objects of a frame meet, by the definition alone. The oracle shares no pair logic with the engine, or a bug
/// there would pass its own audit.
struct OverlapResult {
    using Certainty = oracle::Certainty;

    Certainty atEnd = Certainty::No;
    Certainty atStart = Certainty::No;
    Certainty onTheWay = Certainty::No;
    bool deep = false;  ///< At some moment they were well inside each other, not just clipping a corner or an edge.

    /// Returns true if the paths crossed between two frames, neither of which has them overlapping.
    [[nodiscard]] bool tunnelled() const
    {
        return onTheWay == Certainty::Yes && atEnd == Certainty::No && atStart == Certainty::No;
    }
};

/// Returns how two boxes overlap, taking their numbers as exact.
OverlapResult overlapOf(const FrameObject& a, const FrameObject& b, const Space& space);

/// Returns how two objects of a frame overlap, allowing for rounding if the frame's rules say that there may be some.
OverlapResult overlapOn(const Frame& frame, Slot a, Slot b);

/// Returns the gap between two objects of a frame at the end of the step, the short way round a wrapping world.
oracle::Gap gapOn(const Frame& frame, Slot a, Slot b);

/// Returns how far an object's shape sticks out of the bounding box that the engine used for it.
double overhangOf(const Frame& frame, Slot slot);

/// Returns bounds that hold an object all through the step.
oracle::Bounds pathBoundsOf(const Frame& frame, Slot slot);

/// Returns the distance within which an object may or may not count as touching: the engine's margin, and what its
/// numbers may have lost by rounding.
double toleranceOn(const Frame& frame, Slot slot);
double toleranceOn(const Frame& frame, Slot a, Slot b);

/// Returns an object's shape. In a wrapping world it is the copy that is nearest to `anchor`.
shapes::PlacedShape shapeBeside(const Frame& frame, Slot slot, const Box& anchor);

/// Returns whether two objects that overlap in this way are a pair, by the frame's rules.
OverlapResult::Certainty pairCertainty(const Frame& frame, Slot a, Slot b, const OverlapResult& overlap);

}  // namespace broadscope
