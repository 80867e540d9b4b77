#pragma once

#include <QString>

#include <optional>

namespace broadscope {
class RunSummary;
}

namespace broadscope::ui {

/// What bears on the audit's coverage, besides the run summary.
struct AuditStatus {
    bool auditIsOn = true;
    bool runFailed = false;               ///< The run was abandoned after an error, and its summary with it.
    bool hasBacklog = false;              ///< A live game has sent data that is not in the summary yet.
    bool canAddFaults = false;            ///< The user can switch on a fault, to see the audit find something.
    std::optional<double> shareRepeated;  ///< From 0 to 1, while a recording is being audited again.
    std::optional<double> shareRead;      ///< From 0 to 1, while a trace is still being read.
    QString readingNote;                  ///< The reader's latest note on the trace, such as where it was cut off.
};

/// Returns a few sentences that say which frames have been audited, and which have not. They make no claim about a
/// frame that is not in the summary, so they stay true while the worker is busy with the next one.
QString describeAuditCoverage(const RunSummary& summary, const AuditStatus& status);

}  // namespace broadscope::ui
