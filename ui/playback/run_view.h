#pragma once

#include "core/analysis/breakpoint.h"
#include "core/analysis/expectations.h"
#include "core/history/history.h"
#include "core/history/run_summary.h"

#include <QTemporaryFile>

#include <filesystem>
#include <mutex>

/// What passes between the window and the worker.
namespace broadscope::ui {

/// The run's summary, which the worker writes and the window reads. Each holds it only for a moment.
class SharedRunSummary {
public:
    template <typename Use>
    auto with(Use use)
    {
        const std::scoped_lock lock(m_mutex);
        return use(m_runSummary);
    }

    [[nodiscard]] std::vector<Finding> findingsOn(FrameNumber number)
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<Finding> found;
        std::ranges::copy_if(m_runSummary.log().findings(), std::back_inserter(found),
                             [number](const Finding& finding) { return finding.isOn(number); });
        return found;
    }

private:
    std::mutex m_mutex;
    RunSummary m_runSummary;
};

/// What the user has chosen, which outlasts any one level.
struct RunOptions {
    std::vector<Breakpoint> breakpoints;
    std::optional<FrameRange> loop;
    std::size_t historyBudget = History::usualBudget;
    bool audit = true;
    /// The pairs that a captured game should let collide, besides those that it names itself. Changing them audits its
    /// recording again.
    Expectations expected;
};

/// The file that holds a trace. A live capture's temporary file lasts for as long as this does.
struct TraceSource {
    std::filesystem::path path;
    std::unique_ptr<QTemporaryFile> spool;

    [[nodiscard]] bool isLive() const { return spool != nullptr; }
};

/// What the window shows of a run.
struct RunView {
    struct Trace {
        std::optional<double> read;  ///< How much has been audited, from 0 to 1. Empty once all has.
        bool live = false;
        bool following = false;  ///< Play shows the game's newest frame.
        std::vector<std::string> warnings;

        friend bool operator==(const Trace&, const Trace&) = default;
    };

    FramePtr frame;                 ///< The frame on show. It is null before a level is loaded.
    std::vector<Finding> findings;  ///< The findings on that frame.
    FrameRange held;
    std::size_t historyBytes = 0;
    bool replaying = false;  ///< A saved run is still playing itself.
    std::optional<Trace> trace;
    std::optional<double> auditRepeated;      ///< From 0 to 1, while a recording is being audited again.
    std::size_t auditsRepeated = 0;           ///< How many times that has been finished.
    std::optional<FrameNumber> auditReached;  ///< The frame that the audit is on, while it is behind play.
    FramePtr ghost;                           ///< The second run's frame with the same number, if there is one.

    [[nodiscard]] bool inThePast() const;
    /// Returns true on the last frame of a trace that will have no more.
    [[nodiscard]] bool atTheEnd() const { return trace && !trace->live && !trace->read && !inThePast(); }
};

}  // namespace broadscope::ui
