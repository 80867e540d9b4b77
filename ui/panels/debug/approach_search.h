#pragma once

#include "core/analysis/closest_approach.h"
#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/frame/frame_range.h"

namespace broadscope::ui {

struct RunCopy;

/// Two types, ids or names.
using WordPair = std::pair<std::string, std::string>;

/// Where to look, for the question "why did these two not collide?".
struct FoundApproach {
    WordPair words;
    ApproachFinder::Approach approach;
    FrameRange searched;
    /// What the audit of a captured game finds about the two objects, given that they are expected to collide. Their
    /// `objects` are not the window's, so go by their `ids`.
    std::vector<Finding> findings;
};

/// Goes through a whole run. The error's cause is a sentence for the user.
Result<FoundApproach> searchForApproach(const RunCopy& run, const WordPair& words, const Progress& progress);

}  // namespace broadscope::ui
