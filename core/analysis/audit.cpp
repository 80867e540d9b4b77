#include "core/analysis/audit.h"

#include "core/analysis/frame_audit.h"
#include "core/base/text.h"

namespace broadscope {

#define BROADSCOPE_ROW(enumerator, spelling, find, ...) void find(FrameAudit&);
BROADSCOPE_FINDINGS(BROADSCOPE_ROW)
#undef BROADSCOPE_ROW

std::vector<Finding> audit(const Frame& frame)
{
#define BROADSCOPE_ROW(enumerator, spelling, find, ...) find,
    constexpr std::array checks{BROADSCOPE_FINDINGS(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW
    FrameAudit frameAudit(frame);
    for (const FindingInfo& info : findingTable) {
        frameAudit.m_kind = info.kind;
        checks.at(static_cast<std::size_t>(info.kind))(frameAudit);
    }
    return std::move(frameAudit.m_findings);
}

const UnreportedPairs& FrameAudit::unreported()
{
    if (!m_unreported) m_unreported = findUnreportedPairs(m_frame);
    return *m_unreported;
}

Finding& FrameAudit::report(std::vector<Identity> objects, Vec2 where, std::string message)
{
    std::ranges::sort(objects, {}, [this](Identity object) { return m_frame.nameOf(object); });
    Finding finding{m_kind, m_frame.number, m_frame.number, std::move(objects), {}, std::move(message), where};
    for (const Identity object : finding.objects) finding.ids.push_back(m_frame.nameOf(object));
    return m_findings.emplace_back(std::move(finding));
}

Finding& FrameAudit::reportPair(Slot a, Slot b, const std::string& predicate)
{
    const FrameObject& one = m_frame.objects[a];
    const FrameObject& other = m_frame.objects[b];
    const bool oneIsSmaller = one.box.width + one.box.height < other.box.width + other.box.height;
    const Box& small = oneIsSmaller ? one.box : other.box;
    const Box large = m_frame.setup->space.nearestCopy(oneIsSmaller ? other.box : one.box, small);
    Finding& finding = report({one.identity, other.identity}, nearestPoint(large, small.centre()), {});
    finding.message = inQuotes(finding.ids[0]) + " and " + inQuotes(finding.ids[1]) + ' ' + predicate;
    return finding;
}

void FrameAudit::reportFlaws(GameSnapshot::Flaw::Kind kind)
{
    if (!m_frame.holds.gameDetails) return;
    for (const GameSnapshot::Flaw& flaw : m_frame.game->flaws) {
        if (flaw.kind == kind) report({flaw.subject}, flaw.where, flaw.message);
    }
}

}  // namespace broadscope
