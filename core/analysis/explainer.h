#pragma once

#include "core/frame/frame.h"

namespace broadscope {

/// What decided whether a pair was reported.
enum class DecidingStage : std::uint8_t { Inactive, Matrix, Tunnelled, Still, Cells, Pcl, Overlap, Reported };

constexpr auto namesOf(DecidingStage /*tag*/)
{
    return nameList("inactive", "matrix", "tunnelled", "still", "cells", "pcl", "overlap", "reported");
}

struct Explanation {
    struct Rung {
        enum class Verdict : std::uint8_t { NotReached, Passed, Stopped };

        std::string name;  ///< active, matrix, moved, nodes, pcl, overlap or event.
        Verdict verdict = Verdict::NotReached;
        std::string title;
        std::string figures;
    };

    bool overlapping = false;
    bool reported = false;
    bool wrong = false;  ///< The engine's answer is not the right one.
    DecidingStage stage = DecidingStage::Inactive;
    std::vector<Rung> ladder;
    std::string summary;
    std::string cause;
    std::string remedy;
    std::optional<FrameNumber> causeFrame;

    [[nodiscard]] std::string message() const;
};

/// Why two objects were, or were not, a pair on a frame of full detail. It tells what the engine did, from the flags,
/// nodes and lists that the frame holds, and not what a sound engine would have done.
Explanation explain(const Frame& frame, Identity a, Identity b);

class MissPatterns;

/// As `explain`, which calls it for a captured game's frame. With the run's `patterns` it names a miss's likely cause.
Explanation explainInGame(const Frame& frame, Identity a, Identity b, const MissPatterns* patterns);

}  // namespace broadscope
