#include "core/analysis/event_ledger.h"
#include "core/analysis/frame_audit.h"

namespace broadscope {
namespace {

void reportFromTheLedger(FrameAudit& audit, FindingKind kind)
{
    for (const Finding& finding : audit.tracked<EventLedger>().findings()) {
        if (finding.kind == kind) audit.report(finding);
    }
}

}  // namespace

void findMissingBegins(FrameAudit& audit)
{
    reportFromTheLedger(audit, FindingKind::MissingBegin);
}

void findMissingEnds(FrameAudit& audit)
{
    reportFromTheLedger(audit, FindingKind::MissingEnd);
}

void findStrayEnds(FrameAudit& audit)
{
    reportFromTheLedger(audit, FindingKind::StrayEnd);
}

}  // namespace broadscope
