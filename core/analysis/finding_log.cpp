#include "core/analysis/finding_log.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <utility>

namespace broadscope {
namespace {

/// Returns true if the finding would still be the same one, were it seen on this frame.
bool goesOnAt(const Finding& finding, FrameNumber frame)
{
    // A kind that has to be confirmed must first be seen twice in a row, or two separate edits would add up to one.
    const FindingInfo& info = findingInfo(finding.kind);
    const bool mayHaveGaps = info.framesToConfirm == 1 || finding.lastFrame > finding.frame;
    return frame <= finding.lastFrame + (mayHaveGaps ? info.longestGap : 1);
}

}  // namespace

std::vector<Finding> FindingLog::add(std::vector<Finding> seen)
{
    if (seen.empty()) return {};
    // A finding is reported up to a lag after its last frame, so what seems to have ended is kept that long.
    const FrameNumber settled = seen.front().lastFrame - 2 * FrameNumber{EngineRules::longestLag};
    if (std::abs(settled - m_lastTidied) > EngineRules::longestLag) {
        std::erase_if(m_open, [settled](const auto& entry) { return !goesOnAt(entry.second.finding, settled); });
        m_lastTidied = settled;
    }
    std::vector<Finding> fresh;
    for (Finding& finding : seen) {
        const FrameNumber frame = finding.lastFrame;
        const auto [entry, isNew] = m_open.try_emplace(subjectOf(finding));
        Open& open = entry->second;
        if (isNew || !goesOnAt(open.finding, finding.frame)) open = {std::move(finding)};
        open.finding.lastFrame = std::max(open.finding.lastFrame, frame);
        if (open.listedAt) m_findings[*open.listedAt].lastFrame = open.finding.lastFrame;
        if (open.confirmed || frame - open.finding.frame + 1 < findingInfo(open.finding.kind).framesToConfirm) continue;
        open.confirmed = true;
        list(open);
        fresh.push_back(open.finding);
    }
    return fresh;
}

void FindingLog::settle(const Frame& frame)
{
    if (!frame.engine || std::exchange(m_typesSeenOn, frame.engine->typesSeenOn) == frame.engine->typesSeenOn) return;
    for (Finding& finding : m_findings) {
        if (std::ranges::any_of(finding.excusedByTypes, [this](TypeId type) { return m_typesSeenOn.contains(type); }))
            finding.ownSeverity = Severity::Note;
    }
}

void FindingLog::forgetFrom(FrameNumber frame)
{
    const bool reaches =
        std::ranges::any_of(m_open, [frame](const auto& entry) { return entry.second.finding.lastFrame >= frame; });
    if (!reaches) return;
    std::erase_if(m_unlisted, [frame](FrameNumber first) { return first >= frame; });
    std::erase_if(m_open,
                  [frame](const auto& entry) { return entry.second.listedAt || entry.second.finding.frame >= frame; });
    for (auto& entry : m_open) entry.second.finding.lastFrame = std::min(entry.second.finding.lastFrame, frame - 1);
    m_counts.clear();
    for (Finding& finding : std::exchange(m_findings, {})) {
        if (finding.frame >= frame) continue;
        finding.lastFrame = std::min(finding.lastFrame, frame - 1);
        Open open{std::move(finding), true, {}};
        list(open);
        m_open.insert_or_assign(subjectOf(open.finding), open);
    }
}

FindingLog::Subject FindingLog::subjectOf(const Finding& finding)
{
    constexpr float sizeOfAPlace = 64;
    switch (findingInfo(finding.kind).joinedBy) {
    case FindingInfo::JoinedBy::Kind: return {finding.kind};
    case FindingInfo::JoinedBy::Node: return {finding.kind, finding.node.value_or(NodeKey{})};
    case FindingInfo::JoinedBy::Place:
        // Shifted, because piles are mostly at the origin, which would otherwise be a corner of four places.
        return {finding.kind,
                GridLayout(sizeOfAPlace, {}).nodeAt(finding.where + Vec2{sizeOfAPlace, sizeOfAPlace} / 2)};
    case FindingInfo::JoinedBy::Objects: break;
    }
    return {finding.kind,
            {},
            finding.objects,
            finding.severity(),
            finding.cause ? finding.cause->name : std::string_view()};
}

void FindingLog::list(Open& open)
{
    if (++m_counts[{open.finding.kind, open.finding.isHarmless()}] > m_mostOfAKind) {
        if (open.finding.severity() != Severity::Note) m_unlisted.push_back(open.finding.frame);
        return;
    }
    open.listedAt = m_findings.size();
    m_findings.push_back(open.finding);
}

}  // namespace broadscope
