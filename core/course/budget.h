#pragma once

#include "core/base/progress.h"
#include "core/base/time.h"
#include "core/broadphase/work_counts.h"
#include "core/level/level.h"

namespace broadscope {

/// A challenge: so many box tests a frame at most, with no pair lost.
struct Budget {
    Count tests = 0;
    FrameNumber frames = 180;
    /// The cells whose pairs the game needs. None stands for all.
    std::vector<TypePair> needed;
};

struct BudgetVerdict {
    bool met = false;
    std::string message;
};

/// Runs the learner's level beside the one that was set, from which it may differ only in settings. Frame 0, which
/// files and tests everything, may cost what it likes. Nothing if cancelled.
std::optional<BudgetVerdict> evaluateBudget(const Budget& budget, const Level& set, const Level& attempt,
                                            const Progress& progress);

}  // namespace broadscope
