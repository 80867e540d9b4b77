#pragma once

#include "core/formats/map/art.h"
#include "core/level/level.h"
#include "ui/state/run_copy.h"

#include <QString>

namespace broadscope::ui {

/// What a report is about. It owns all that it uses, so another thread can write the report.
struct ReportSubject {
    QString title;
    RunCopy run;                 ///< Its frames are audited up to the last of its range.
    std::optional<Level> level;  ///< Nothing for a trace.
    std::shared_ptr<const Art> art;
};

/// Returns one HTML page with pictures: the level, its reach, its costs, its problems, and what the audit finds.
Result<std::string> writeReport(const ReportSubject& subject, const Progress& progress);

}  // namespace broadscope::ui
