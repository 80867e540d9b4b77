#pragma once

#include "core/analysis/finding.h"
#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"

#include <span>

namespace broadscope {

/// What decided whether a pair was reported.
enum class DecidingStage : std::uint8_t {
    Inactive,
    Matrix,
    Tunnelled,
    Still,
    Cells,
    Pcl,
    Overlap,
    Reported,
    Shape,
    BroadPhase,
    Event,
    Unknown
};

constexpr auto namesOf(DecidingStage /*tag*/)
{
    return nameList("inactive", "matrix", "tunnelled", "still", "cells", "pcl", "overlap", "reported", "shape",
                    "broad-phase", "event", "unknown");
}

struct Explanation {
    struct Rung {
        enum class Verdict : std::uint8_t { NotReached, Passed, Stopped };

        /// One of active, matrix, moved, nodes, pcl, overlap, shape and event. For a version 2 trace it is one of
        /// present, on, filters, bodies, broad, narrow, raised and heard. A last rung, response, is added if what
        /// followed the pair was wrong.
        std::string name;
        Verdict verdict = Verdict::NotReached;
        std::string title;
        std::string figures;
    };

    bool overlapping = false;
    bool reported = false;
    bool wrong = false;  ///< The engine's answer is not the right one.
    DecidingStage stage = DecidingStage::Inactive;
    std::vector<Rung> ladder;  ///< It has the rung "shape" only if one of the two has a true shape.
    /// The signed distance between them, if one has a true shape. It is negative if they overlap.
    std::optional<float> distance;
    std::string summary;
    std::string cause;
    std::string remedy;
    std::optional<FrameNumber> causeFrame;
    /// The cause by its name, if it is one of those that the audit knows. `cause` and `remedy` above say the same.
    std::optional<Cause> diagnosis;

    [[nodiscard]] std::string message() const;
    /// Makes a cause the diagnosis, and takes its words.
    void take(Cause known);
};

class MissPatterns;

/// Explains why two objects were, or were not, a pair on a frame of full detail. It tells what the engine did, as far
/// as the frame shows it, and not what a correct engine would have done. Where the frame does not show why a pair was
/// missed, the run's `patterns` can suggest a likely cause. `findings` are the audit's, of this frame or of the whole
/// run. They tell what one frame cannot, such as whether a report came late or never.
Explanation explain(const Frame& frame, Identity a, Identity b, const MissPatterns* patterns = nullptr,
                    std::span<const Finding> findings = {});

}  // namespace broadscope
