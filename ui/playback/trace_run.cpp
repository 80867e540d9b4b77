#include "ui/playback/trace_run.h"

#include "core/analysis/audit.h"

namespace broadscope::ui {

TraceRun::TraceRun(std::shared_ptr<const TraceSource> source, SharedRunSummary& summary, const RunOptions& options,
                   Progress progress)
    : m_source(std::move(source)), m_runSummary(summary), m_options(options), m_progress(std::move(progress)),
      m_index(m_source->path, m_source->isLive() ? RecordFile::Kind::Growing : RecordFile::Kind::Finished,
              options.historyBudget),
      m_hasUnread(!m_source->isLive()), m_following(m_source->isLive() ? Following::ToABreakpoint : Following::No)
{
    // A capture that has been forgotten must not fill the disk.
    constexpr std::uint64_t mostBytes = std::uint64_t{8} << 30U;
    if (m_source->isLive()) m_recorder.emplace(m_source->path, TraceForm::Binary, mostBytes);
}

void TraceRun::readAhead()
{
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(15);
    while (m_hasUnread && std::chrono::steady_clock::now() < until) readOne();
}

void TraceRun::catchUp()
{
    for (const Diagnostic& remark : m_recorder.value().takeWarnings()) noteTrouble(remark);
    for (m_hasUnread = true; m_hasUnread;) readOne();
}

std::optional<BreakpointHit> TraceRun::play()
{
    if (!m_shown) return std::nullopt;
    if (m_options.loop && m_shown->number >= m_options.loop->last) {
        seek(m_options.loop->first);
        return std::nullopt;
    }
    if (m_following != Following::No) {
        auto hit = std::exchange(m_hitAhead, std::nullopt);
        show(hit ? hit->first : m_index.last());
        if (!hit) return std::nullopt;
        m_following = Following::No;
        return std::move(hit->second);
    }
    const FramePtr before = m_shown;
    step();
    if (m_shown->number == before->number || (m_options.loop && m_options.loop->contains(before->number)))
        return std::nullopt;
    std::vector<Finding> fresh = m_runSummary.findingsOn(m_shown->number);
    std::erase_if(fresh, [&](const Finding& finding) { return finding.frame <= before->number; });
    return firstHit(m_options.breakpoints, *m_shown, *before, fresh);
}

void TraceRun::step()
{
    m_following = Following::No;
    if (m_shown) show(m_index.after(m_shown->number, m_progress));
}

void TraceRun::stepBack()
{
    if (m_shown) seek(m_shown->number - 1);
}

void TraceRun::seek(FrameNumber number)
{
    // Whoever asks for the game as it is now does not want to be stopped by its next miss, a moment later.
    m_following = m_recorder && number == std::numeric_limits<FrameNumber>::max() ? Following::Always : Following::No;
    m_hitAhead.reset();
    if (m_shown) show(m_index.at(number, m_progress));
}

RunView TraceRun::view()
{
    RunView view{m_shown, findingsOnShow(), {}, m_index.bytesUsed()};
    if (m_shown) view.held = {m_index.first()->number, m_index.last()->number};
    view.trace = {m_hasUnread ? std::optional(m_index.scanner().progress()) : std::nullopt, m_recorder.has_value(),
                  m_following != Following::No, m_remarks};
    return view;
}

void TraceRun::readOne()
{
    const FramePtr before = m_index.last();
    const Result<FramePtr> next = m_index.scan();
    for (const Diagnostic& remark : m_index.scanner().takeWarnings()) {
        // A live trace's own file has no name that would mean anything, and its recorder has said it all.
        if (!m_recorder) noteTrouble({{}, remark.place, remark.cause});
    }
    if (!next) noteTrouble({{}, next.error().place, next.error().cause + ". The frames before that are shown"});
    m_hasUnread = next && *next;
    if (!m_hasUnread) return;

    const Frame& frame = **next;
    std::optional<std::vector<Finding>> seen = m_options.audit ? std::optional(audit(frame)) : std::nullopt;
    const std::vector<Finding> fresh =
        m_runSummary.with([&](RunSummary& summary) { return summary.add(frame, std::move(seen)); });
    if (!m_shown) show(*next);
    if (m_following != Following::ToABreakpoint || m_hitAhead) return;
    if (auto hit = firstHit(m_options.breakpoints, frame, before ? *before : frame, fresh))
        m_hitAhead.emplace(*next, std::move(*hit));
}

void TraceRun::show(const Result<FramePtr>& frame)
{
    if (!frame) return noteTrouble(frame.error());
    if (std::exchange(m_shown, *frame) != *frame) m_findings.reset();
}

void TraceRun::noteTrouble(const Diagnostic& trouble)
{
    constexpr std::size_t mostRemarks = 50;
    if (m_remarks.size() < mostRemarks && std::ranges::count(m_remarks, trouble.text()) == 0)
        m_remarks.push_back(trouble.text());
}

std::vector<Finding> TraceRun::findingsOnShow()
{
    if (!m_shown) return {};
    if (m_runSummary.with([](const RunSummary& summary) { return summary.log().unlisted() == 0; }))
        return m_runSummary.findingsOn(m_shown->number);
    // The log is full, but a frame should show its findings however late it comes.
    if (!m_findings) {
        m_findings = audit(*m_shown);
        std::erase_if(*m_findings, [](const Finding& finding) {
            return finding.kind == FindingKind::RebuildStorm || finding.kind == FindingKind::Leak;
        });
    }
    return *m_findings;
}

}  // namespace broadscope::ui
