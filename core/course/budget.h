#pragma once

#include "core/base/progress.h"
#include "core/base/time.h"
#include "core/broadphase/work_counts.h"
#include "core/course/setting_overrides.h"
#include "core/level/level.h"

namespace broadscope {

/// The goal of a challenge: find every pair with at most this many box tests a frame.
struct Budget {
    Count tests = 0;
    FrameNumber frames = 180;
    /// The matrix cells whose pairs must be found. If it is empty, all pairs must be found.
    std::vector<TypePair> needed;
};

struct BudgetVerdict {
    bool met = false;
    std::string message;
};

/// Runs the learner's level, `attempt`, beside the lesson's level, `set`, and checks it against the budget. They may
/// differ only in settings. Frame 0 is exempt, because it tests every object. Returns nothing if cancelled.
std::optional<BudgetVerdict> evaluateBudget(const Budget& budget, const Level& set, const Level& attempt,
                                            const Progress& progress);

/// Returns true if some choice of strategy and node size meets the budget, with every filter on, no fault, and only the
/// cells that are needed. `required` then overrides those.
bool canBeMet(const Budget& budget, const Level& set, const SettingOverrides& required);

}  // namespace broadscope
