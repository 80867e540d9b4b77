#pragma once

#include "core/base/time.h"
#include "core/history/stored_frame.h"
#include "core/history/work_thread.h"

#include <deque>
#include <vector>

namespace broadscope {

/// Returns about how many bytes a frame holds, apart from what it shares with other frames.
std::size_t wholeSizeOf(const Frame& frame);

/// Past frames under a memory budget: keyframes with lossless differences between them, and the last few frames whole.
/// When the budget is spent, the oldest go.
class History {
public:
    static constexpr std::size_t usualBudget = std::size_t{512} << 20U;

    explicit History(std::size_t budget = usualBudget) : m_budget(budget) {}

    /// Adds the next frame. A frame whose number is held already replaces that one, and drops all after it.
    void add(FramePtr frame);

    /// Returns a frame that is held. It equals the one that was added, except that only the last few keep their log of
    /// pair tests.
    [[nodiscard]] FramePtr at(FrameNumber number);

    /// Returns a frame that is held, in a form that stays valid after the history has dropped it.
    [[nodiscard]] const StoredFrame& stored(FrameNumber number) const { return entry(number); }

    /// These return the range of frames held. There must be at least one.
    [[nodiscard]] FrameNumber first() const { return m_first; }
    [[nodiscard]] FrameNumber last() const { return m_first + std::ssize(m_entries) - 1; }

    /// Leaves out the packed size of the few frames that are still being packed.
    [[nodiscard]] std::size_t bytesUsed() const { return m_packedBytes + m_recentBytes; }
    [[nodiscard]] std::size_t budget() const { return m_budget; }
    void setBudget(std::size_t budget);

private:
    struct Entry : StoredFrame {
        std::size_t bytes = 0;
    };

    [[nodiscard]] const Entry& entry(FrameNumber number) const
    {
        return m_entries.at(static_cast<std::size_t>(number - m_first));
    }
    void dropFrom(FrameNumber number);
    /// Counts the sizes of the frames that have been packed, and waits until at most `mostLeft` are not.
    void countPacked(std::size_t mostLeft);
    void keepToBudget();

    std::size_t m_budget;
    FrameNumber m_first = 0;
    std::deque<Entry> m_entries;
    std::deque<FramePtr> m_recent;
    std::size_t m_uncounted = 0;  ///< This many of the last entries do not have their packed size in `bytes` yet.
    std::size_t m_packedBytes = 0;
    std::size_t m_recentBytes = 0;
    FramePtr m_lastUnpacked;  ///< So that playing forward through the past takes one difference a frame.
    std::unique_ptr<WorkThread> m_packer = std::make_unique<WorkThread>();
};

}  // namespace broadscope
