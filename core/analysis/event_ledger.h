#pragma once

#include "core/analysis/finding.h"
#include "core/frame/key_pair.h"

#include <map>

namespace broadscope {

class FrameAudit;

/// Counts each pair's begin and end events, and compares them with the pairs that the engine reports.
class EventLedger {
public:
    void update(FrameAudit& audit);

    /// Returns what is wrong as of this frame, with each finding's kind set.
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }

private:
    struct Account {
        std::size_t open = 0;  ///< Begins less ends.
        /// The count cannot be trusted, because the pair began before the audit did, or its mistake is known. This
        /// lasts until the pair is over.
        bool excused = false;
        bool beginIsMissing = false;  ///< That has been reported, so the end that follows is no second mistake.
        bool reported = false;
        bool wasReported = false;
        bool hadEvents = false;
        Frames withoutBegin = 0;  ///< The frames in a row on which it was reported, not open and without events.
        Frames unreported = 0;    ///< The frames in a row on which it was not reported.
        Frames withoutEnd = 0;    ///< Of those, the last ones on which it was open.
        std::optional<FrameNumber> endedWhileReported;
    };

    void takeReports(const FrameAudit& audit);
    void takeEvents(const FrameAudit& audit);
    void judge(const FrameAudit& audit, KeyPair pair, Account& account);
    Finding& add(const FrameAudit& audit, FindingKind kind, KeyPair pair, const std::string& predicate);

    std::map<KeyPair, Account> m_accounts;
    std::vector<Finding> m_findings;
};

}  // namespace broadscope
