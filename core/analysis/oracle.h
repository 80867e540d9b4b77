#pragma once

#include "core/analysis/shape_oracle.h"
#include "core/frame/frame_fwd.h"
#include "core/geometry/space.h"
#include "core/objects/ids.h"

#include <functional>
#include <vector>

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

/// Which rule keeps two objects from being a pair, wherever they are.
enum class Exclusion : std::uint8_t { None, Inactive, Matrix, Masks, Ignored };

/// Returns the first rule that applies, in the order of the enumerators.
Exclusion exclusionOf(const Frame& frame, Slot a, Slot b);

/// Returns whether two objects that overlap in this way are a pair, by the frame's rules.
OverlapResult::Certainty pairCertainty(const Frame& frame, Slot a, Slot b, const OverlapResult& overlap);

/// Calls `visit(a, b)`, with the lower slot first, for every two active objects whose types interact and whose paths
/// come near each other. Across a seam, two may come up twice. It stops when `visit` returns false. Slots that are true
/// in `leftOut`, which may be empty, are skipped.
void forEachPossiblePair(const Frame& frame, const std::vector<bool>& leftOut,
                         const std::function<bool(Slot, Slot)>& visit);

}  // namespace broadscope
