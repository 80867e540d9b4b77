#include "ui/playback/audit_queue.h"

#include "core/frame/frame.h"

#include <utility>

namespace broadscope::ui {

bool AuditQueue::wouldHoldUpPlay(const Frame& frame) const
{
    constexpr Count mostToAuditAtOnce = 5000;
    constexpr Seconds mostOverspent(0.25);
    return frame.counts.active > mostToAuditAtOnce || m_overspent > mostOverspent;
}

std::vector<Finding> AuditQueue::auditNow(const FramePtr& frame)
{
    constexpr Seconds allowance(0.25 / stepsPerSecond);
    const auto start = std::chrono::steady_clock::now();
    std::vector<Finding> seen = m_auditor.audit(frame);
    m_overspent = std::max<Seconds>(Seconds(0), m_overspent + (std::chrono::steady_clock::now() - start) - allowance);
    return seen;
}

void AuditQueue::add(const FramePtr& frame, StoredFrame stored, bool wasPlayed)
{
    // A packed frame needs the one before. Where the thread may not have that, the frame is held whole.
    const bool hasNoBase = std::exchange(m_dropped, false) || isEmpty();
    const auto isDropped = std::make_shared<std::atomic<bool>>();
    const auto audit = [this, isDropped, stored = std::move(stored), held = hasNoBase ? frame : nullptr,
                        whole = std::weak_ptr(frame)] {
        if (*isDropped) return std::vector<Finding>();
        const FramePtr ready = held ? held : whole.lock();
        m_lastAudited = ready ? ready : stored.unpack(m_lastAudited);
        return m_auditor.audit(m_lastAudited);
    };
    m_waiting.push_back({frame->number, wasPlayed, isDropped, m_thread.post(audit)});
}

std::optional<AuditQueue::Audited> AuditQueue::take(std::chrono::milliseconds patience)
{
    if (isEmpty() || m_waiting.front().seen.wait_for(patience) != std::future_status::ready) return std::nullopt;
    Waiting done = std::move(m_waiting.front());
    m_waiting.pop_front();
    return Audited{done.number, done.wasPlayed, done.seen.get()};
}

void AuditQueue::dropFrom(FrameNumber number)
{
    std::future<std::vector<Finding>> last;
    for (; !isEmpty() && m_waiting.back().number >= number; m_waiting.pop_back()) {
        *m_waiting.back().isDropped = m_dropped = true;
        if (!last.valid()) last = std::move(m_waiting.back().seen);
    }
    // The caller may now use the auditor itself.
    if (isEmpty() && last.valid()) last.wait();
}

}  // namespace broadscope::ui
