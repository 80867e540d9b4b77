#include "core/analysis/causes.h"
#include "core/analysis/encounters.h"
#include "core/analysis/late_reports.h"

// These find solid objects that an engine saw, and did not keep out of each other.
namespace broadscope {

void findPassingsThrough(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    auto& late = audit.memory<LateReports<FindingKind::PassedThrough>>();
    for (const Encounter& it : audit.tracked<Encounters>().all()) {
        if (!it.visit || !it.visit->changedSides ||
            it.visit->solidity < (it.expected ? Solidity::NoDynamicBody : Solidity::Yes))
            continue;
        Finding finding = audit.describePair(it.a, it.b, "were reported as a pair, and still went through each other.");
        finding.frame = it.visit->first + 1;
        if (it.expected) finding.ownSeverity = Severity::Error;
        if (it.solidity == Solidity::NoDynamicBody)
            finding.cause = provenCause(frame, ProvenCause::BodyKinds, {it.a, it.b},
                                        "Neither is a dynamic body, so the engine pushes neither.");
        late.hold(frame, it.a, it.b, std::move(finding), it.visit->reported);
    }
    for (auto& held : late.takeThoseDue(frame)) {
        if (held.reported) audit.report(std::move(held.finding));
    }
}

void findStuckPairs(FrameAudit& audit)
{
    constexpr Frames longEnough = 30;
    for (const Encounter& it : audit.tracked<Encounters>().all()) {
        if (it.stuckFor >= longEnough)
            audit.reportPair(it.a, it.b, "are solid to each other, but one stays half inside the other.").frame -=
                longEnough - 1;
    }
}

}  // namespace broadscope
