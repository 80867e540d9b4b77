#pragma once

#include "core/base/enum_names.h"

#include <cstdint>
#include <string>

namespace broadscope {

enum class ProvenCause : std::uint8_t {
    Off,
    Ignored,
    Group,
    Mask,
    BodyKinds,
    StaleBounds,
    BroadPhase,
    NarrowPhase,
    TooFast,
    Deaf,
    InnerEdge,
    Removed,
    OtherPiece
};

constexpr auto namesOf(ProvenCause /*tag*/)
{
    return nameList("off", "ignored", "group", "mask", "body-kinds", "stale-bounds", "broad-phase", "narrow-phase",
                    "too-fast", "deaf", "inner-edge", "removed", "other-piece");
}

/// Why something went wrong. Where nothing can be said, there is no `Cause` at all.
struct Cause {
    /// Proven means that the frames themselves show it. Likely means that it is only a pattern among the misses.
    enum class Certainty : std::uint8_t { Proven, Likely };

    std::string_view name;  ///< That of a `ProvenCause`, or of a `LikelyCause::Kind`.
    Certainty certainty = Certainty::Proven;
    std::string evidence;  ///< What shows it, in whole sentences.
    std::string remedy;
};

constexpr auto namesOf(Cause::Certainty /*tag*/)
{
    return nameList("proven", "likely");
}

}  // namespace broadscope
