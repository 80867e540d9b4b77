#pragma once

#include "core/analysis/finding.h"
#include "core/base/progress.h"
#include "core/level/level.h"

#include <set>

namespace broadscope {

struct Shrunk {
    Level level;
    FrameNumber frames = 0;  ///< By which it has failed.
};

/// Returns a summary, such as "2 objects, with the finding missed by frame 1."
std::string describe(const Shrunk& shrunk, const std::set<FindingKind>& kinds);

/// Returns the kinds that a shrunken level must keep: every kind of error, or if there is none, the first real
/// warning's.
std::set<FindingKind> kindsToKeep(std::span<const Finding> findings);

/// Cuts a level down until removing any one object, weapon or step would lose one of these kinds of finding. Returns
/// nothing if it is cancelled, or if the level does not have them by frame `last`.
std::optional<Shrunk> shrink(const Level& level, FrameNumber last, const std::set<FindingKind>& kinds,
                             const Progress& progress);

}  // namespace broadscope
