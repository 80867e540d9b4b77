#pragma once

#include "core/analysis/audit.h"

#include <chrono>

namespace broadscope::ui {

/// Decides whether there is time to audit a frame during play. The audit gets half of each frame's time. When it has
/// overspent, it pauses until that is paid back, so the frames that it skips come in stretches that can be named.
class AuditBudget {
public:
    /// Called once for each new frame in play. Returns the findings, or nothing if the frame was skipped.
    std::optional<std::vector<Finding>> auditIfTimeAllows(Auditor& auditor, const FramePtr& frame);

private:
    using Seconds = std::chrono::duration<double>;

    Seconds m_overspent{0};
    bool m_paused = false;
};

}  // namespace broadscope::ui
