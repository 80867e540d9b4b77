#include "core/analysis/audit.h"

#include "core/analysis/frame_audit.h"
#include "core/analysis/labels.h"
#include "core/base/text.h"

namespace broadscope {

#define BROADSCOPE_ROW(enumerator, spelling, find, ...) void find(FrameAudit&);
BROADSCOPE_FINDINGS(BROADSCOPE_ROW)
#undef BROADSCOPE_ROW

Auditor::Auditor(Expectations expected) : m_audit(std::make_unique<FrameAudit>(std::move(expected))) {}
Auditor::~Auditor() = default;
Auditor::Auditor(Auditor&& other) noexcept = default;
Auditor& Auditor::operator=(Auditor&& other) noexcept = default;

std::vector<Finding> Auditor::audit(FramePtr frame)
{
#define BROADSCOPE_ROW(enumerator, spelling, find, ...) find,
    constexpr std::array checks{BROADSCOPE_FINDINGS(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW
    FrameAudit& state = *m_audit;
    state.m_recent.add(std::move(frame));
    if (state.m_recent.runLength() == 1) state.m_memories.clear();
    for (const FindingInfo& info : findingTable) {
        state.m_kind = info.kind;
        checks.at(static_cast<std::size_t>(info.kind))(state);
    }
    return std::exchange(state.m_findings, {});
}

std::vector<Finding> audit(const Frame& frame)
{
    return Auditor().audit(FramePtr(FramePtr(), &frame));
}

Finding FrameAudit::describe(std::vector<Identity> objects, Vec2 where, std::string message) const
{
    std::ranges::sort(objects, {}, [this](Identity object) { return frame().nameOf(object); });
    Finding finding{m_kind, frame().number, frame().number, std::move(objects), {}, std::move(message), where};
    for (const Identity object : finding.objects) finding.ids.push_back(frame().nameOf(object));
    return finding;
}

Finding FrameAudit::describeObject(Slot slot, std::string message) const
{
    const FrameObject& object = frame().objects[slot];
    Finding finding = describe({object.identity}, object.box.centre(), std::move(message));
    finding.types = {(*frame().setup)[object.type].name};
    return finding;
}

Finding FrameAudit::describePair(Slot a, Slot b, const std::string& predicate) const
{
    const FrameObject& one = frame().objects[a];
    const FrameObject& other = frame().objects[b];
    const bool oneIsSmaller = one.box.width + one.box.height < other.box.width + other.box.height;
    const Box& small = oneIsSmaller ? one.box : other.box;
    const Box large = frame().setup->space.nearestCopy(oneIsSmaller ? other.box : one.box, small);
    Finding finding = describe({one.identity, other.identity}, nearestPoint(large, small.centre()), {});
    if (finding.objects[0] != one.identity) std::swap(a, b);
    finding.message = labelOf(frame(), a) + " and " + labelOf(frame(), b) + ' ' + predicate;
    if (frame().engine) finding.pairLabels = labelOf(frame(), a) + ", " + labelOf(frame(), b);
    finding.types = {(*frame().setup)[one.type].name};
    if (other.type != one.type) finding.types.push_back((*frame().setup)[other.type].name);
    std::ranges::sort(finding.types);
    return finding;
}

Finding& FrameAudit::report(Finding finding)
{
    finding.kind = m_kind;
    return m_findings.emplace_back(std::move(finding));
}

void FrameAudit::reportFlaws(GameSnapshot::Flaw::Kind kind)
{
    if (!frame().holds.gameDetails) return;
    for (const GameSnapshot::Flaw& flaw : frame().game->flaws) {
        if (flaw.kind == kind) report({flaw.subject}, flaw.where, flaw.message);
    }
}

}  // namespace broadscope
