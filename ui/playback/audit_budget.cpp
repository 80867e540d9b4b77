#include "ui/playback/audit_budget.h"

namespace broadscope::ui {

std::optional<std::vector<Finding>> AuditBudget::auditIfTimeAllows(Auditor& auditor, const FramePtr& frame)
{
    constexpr Seconds allowance(0.5 / stepsPerSecond);
    constexpr Seconds mostOverspent(0.25);
    m_overspent = std::max(Seconds(0), m_overspent - allowance);
    m_paused = m_overspent > (m_paused ? Seconds(0) : mostOverspent);
    if (m_paused) return std::nullopt;
    const auto start = std::chrono::steady_clock::now();
    std::vector<Finding> seen = auditor.audit(frame);
    m_overspent += std::chrono::steady_clock::now() - start;
    return seen;
}

}  // namespace broadscope::ui
