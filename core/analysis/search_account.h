#pragma once

#include "core/analysis/explainer.h"
#include "core/objects/ids.h"

namespace broadscope {

/// What a frame shows of the search for one pair: the three middle rungs of an explanation.
struct SearchAccount {
    /// Where the search dropped the pair.
    struct Loss {
        DecidingStage stage = DecidingStage::Cells;
        std::string cause;
        std::string remedy;
        std::optional<FrameNumber> causeFrame;
        bool proven = true;  ///< The frame shows the rung at which the search stopped.
        std::optional<Cause> likely;
    };

    // A rung with no title keeps its usual one.
    Explanation::Rung moved;
    Explanation::Rung near;
    Explanation::Rung candidate;
    bool tested = true;  ///< False for a still pair, which is carried over from the last frame with no test.
    std::optional<Loss> loss;
};

struct SearchQuestion {
    const Frame& frame;
    Slot a = 0;
    Slot b = 0;
    bool reported = false;
    bool missed = false;  ///< They are a pair, and were not reported.
    const MissPatterns* patterns = nullptr;
};

/// Reads the account from a frame that holds the whole search.
SearchAccount readSearch(const SearchQuestion& question);

/// Infers what it can from a frame that holds only the search's results, and perhaps its grid.
SearchAccount inferSearch(const SearchQuestion& question);

}  // namespace broadscope
