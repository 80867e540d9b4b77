#pragma once

#include "core/analysis/audit.h"
#include "core/history/run_summary.h"
#include "core/sources/frame_source.h"

namespace broadscope::ui {

/// Audits a recording again from its first frame, one frame at a time. It fills a summary of its own, so that the
/// window can show the old one until this has caught up.
struct RepeatedAudit {
    Auditor auditor;
    RunSummary summary;

    /// Audits the next frame that the source holds. Returns true once it has audited the newest.
    Result<bool> advance(FrameSource& source);

    /// Returns how much of these frames it has audited, from 0 to 1.
    [[nodiscard]] double shareOf(FrameRange frames) const;
};

}  // namespace broadscope::ui
