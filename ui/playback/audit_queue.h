#pragma once

#include "core/analysis/audit.h"
#include "core/history/stored_frame.h"
#include "core/history/work_thread.h"

#include <atomic>
#include <chrono>

namespace broadscope::ui {

/// Audits a run's frames in order: at once while that is quick, and otherwise on a thread of its own, behind play. A
/// frame that has to wait is held only as the history packs it, so a long queue takes little memory.
class AuditQueue {
public:
    struct Audited {
        FrameNumber number = 0;
        bool wasPlayed = false;
        std::vector<Finding> seen;
    };

    explicit AuditQueue(Auditor auditor = {}) : m_auditor(std::move(auditor)) {}

    [[nodiscard]] bool isEmpty() const { return m_waiting.empty(); }
    /// Returns the number of the first frame whose findings have not been taken. The queue must not be empty.
    [[nodiscard]] FrameNumber first() const { return m_waiting.front().number; }

    /// Returns true if auditing this frame at once would hold play up.
    [[nodiscard]] bool wouldHoldUpPlay(const Frame& frame) const;

    /// The queue must be empty.
    std::vector<Finding> auditNow(const FramePtr& frame);

    /// Queues a frame. Unless the queue is empty, it must follow the last one. `wasPlayed` comes back with its
    /// findings.
    void add(const FramePtr& frame, StoredFrame stored, bool wasPlayed);

    /// Takes the first frame's findings, if they are ready within this time.
    std::optional<Audited> take(std::chrono::milliseconds patience = {});

    /// Drops the frames from this one on, because they are about to be replaced.
    void dropFrom(FrameNumber number);

private:
    using Seconds = std::chrono::duration<double>;

    struct Waiting {
        FrameNumber number = 0;
        bool wasPlayed = false;
        std::shared_ptr<std::atomic<bool>> isDropped;
        std::future<std::vector<Finding>> seen;
    };

    // The thread has these two to itself while the queue is not empty.
    Auditor m_auditor;
    FramePtr m_lastAudited;

    std::deque<Waiting> m_waiting;
    bool m_dropped = false;  ///< The last call dropped frames, so the thread may have gone past the one to be replaced.
    Seconds m_overspent{0};
    WorkThread m_thread;
};

}  // namespace broadscope::ui
