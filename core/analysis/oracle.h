#pragma once

#include "core/frame/frame.h"

namespace broadscope {

/// How two boxes of a frame meet, by the definition alone. The oracle shares no pair logic with the engine, or a bug
/// there would pass its own audit.
struct OverlapResult {
    /// Borderline is within rounding error, where the engine may say either.
    enum class Certainty : std::uint8_t { No, Borderline, Yes };

    Certainty atEnd = Certainty::No;
    Certainty atStart = Certainty::No;
    Certainty onTheWay = Certainty::No;
    bool deep = false;  ///< At some moment they were well inside each other, not just clipping a corner or an edge.

    /// Their paths crossed between two frames, neither of which has them overlapping.
    [[nodiscard]] bool tunnelled() const
    {
        return onTheWay == Certainty::Yes && atEnd == Certainty::No && atStart == Certainty::No;
    }
};

OverlapResult overlapOf(const FrameObject& a, const FrameObject& b, const Space& space);

/// Whether they are a pair, given how they meet.
OverlapResult::Certainty pairCertainty(const Frame& frame, const FrameObject& a, const FrameObject& b,
                                       const OverlapResult& overlap);

/// As those two, and for a captured game by its own rules and with room for its rounding.
OverlapResult overlapOn(const Frame& frame, Slot a, Slot b);
OverlapResult::Certainty pairCertaintyOn(const Frame& frame, Slot a, Slot b, const OverlapResult& overlap);

/// Every two active, interacting objects whose paths come near each other, lower slot first, by sort and sweep.
std::vector<std::pair<Slot, Slot>> possiblePairs(const Frame& frame);

}  // namespace broadscope
