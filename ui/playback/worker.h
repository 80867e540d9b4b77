#pragma once

#include "ui/playback/runner.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace broadscope::ui {

/// The one thread that owns the simulation. Others post tasks to it and take its newest frame, and never wait.
class Worker {
public:
    using Task = std::function<void(Runner&)>;

    struct Report {
        RunView view;
        std::uint64_t tasksDone = 0;
        std::optional<BreakpointHit> hit;  ///< The breakpoint that has paused play.
        std::string failure;               ///< Why the simulation had to be given up, if it was.
    };

    /// `notify` is called on the worker's thread when there is a new report, and not again until that is taken.
    explicit Worker(std::function<void()> notify);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Returns how many tasks have now been posted.
    std::uint64_t post(Task task);

    /// Sets the speed as a multiple of real time. 0 pauses.
    void setSpeed(double speed);
    void setButtons(Buttons buttons);
    void setHeld(std::vector<Key> held);
    void stepOnce();

    Report takeReport();
    [[nodiscard]] SharedRunSummary& summary() { return m_runSummary; }

    /// Returns the progress of the replay that a task is waiting for, if there is one.
    [[nodiscard]] std::optional<double> replayProgress() const;
    void cancelReplay() { m_cancelled = replayProgress().has_value(); }

    /// Returns how far the search for one frame's pairs has got, if it is taking long enough to be noticed.
    [[nodiscard]] std::optional<double> searchProgress() const;
    /// Makes the worker abandon a long search, if one holds up the tasks that have been posted so far.
    void abandonLongSearch();

    /// Waits until every task posted so far is done and reported, and, if play is paused, until the audit has caught
    /// up.
    void waitUntilIdle();

private:
    using Clock = std::chrono::steady_clock;

    void run();
    Inputs takeInputs();
    Inputs takeInputsLocking();

    std::function<void()> m_notify;
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::condition_variable m_idle;
    std::deque<Task> m_tasks;
    std::uint64_t m_tasksPosted = 0;
    Report m_report;
    bool m_reportWaiting = false;
    bool m_busy = false;
    bool m_readingAhead = false;  ///< A recording still has frames to audit.
    bool m_auditIsBehind = false;
    std::atomic<bool> m_stopping = false;
    double m_speed = 0;
    Clock::time_point m_nextStep;
    Inputs m_inputs;
    Buttons m_tapped;  ///< Pressed since the last step. A tap between two steps still counts.
    SharedRunSummary m_runSummary;
    std::atomic<double> m_progress = -1;
    std::atomic<bool> m_cancelled = false;
    std::atomic<double> m_searchProgress = -1;
    std::atomic<bool> m_abandonSearch = false;
    std::thread m_thread;
};

}  // namespace broadscope::ui
