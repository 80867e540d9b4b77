#pragma once

#include "core/analysis/expectations.h"
#include "core/analysis/finding.h"
#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/capture/trace.h"
#include "core/frame/frame_range.h"

#include <filesystem>

namespace broadscope {

/// A trace that holds little more than one finding. Its frames keep the game's own numbers.
struct TraceCut {
    std::vector<TraceRecord> records;
    FrameRange frames;
    std::size_t objects = 0;
    FindingKind kind{};

    [[nodiscard]] std::string bytes(TraceForm form) const;
};

/// Returns a sentence such as "2 objects in frames 40 to 43, with the finding missed."
std::string describe(const TraceCut& cut);

/// Cuts a trace down to the objects and frames that show a finding of its audit, and checks that the result still does.
/// A version 2 header gains the `expected` pairs. Returns nothing if `progress` cancels.
Result<std::optional<TraceCut>> cutTrace(const std::filesystem::path& trace, const Finding& finding,
                                         const Expectations& expected, const Progress& progress);

}  // namespace broadscope
