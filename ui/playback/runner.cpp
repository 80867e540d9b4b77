#include "ui/playback/runner.h"

#include "core/analysis/audit.h"
#include "core/frame/frame.h"
#include "core/sources/simulation_source.h"
#include "core/sources/trace_source.h"

namespace broadscope::ui {

void Runner::load(Level level)
{
    unload();
    m_run.source = openLevel(std::move(level), m_options.historyBudget, m_searchProgress);
    show(m_run.source->next({}));
    record(m_run.shown, Pace::Loading);
}

void Runner::loadTrace(std::shared_ptr<const TraceSource> file)
{
    unload();
    m_run.source = (file->isLive() ? openLiveGame : openTraceFile)(file->path, m_options.historyBudget);
    m_run.hasUnread = !file->isLive();
    m_run.following = file->isLive() ? Following::ToABreakpoint : Following::No;
    m_run.file = std::move(file);
    m_run.audits = std::make_unique<AuditQueue>(Auditor(m_options.expected));
}

void Runner::unload()
{
    // The source goes first, since it has the file open.
    m_run.source.reset();
    m_run = {};
    m_summary.with([](RunSummary& summary) { summary = {}; });
}

void Runner::setOptions(RunOptions options)
{
    const bool expectsOthers = options.expected != m_options.expected;
    m_options = std::move(options);
    if (!m_options.audit && auditIsBehind()) {
        takeLateFindings();
        m_run.audits->dropFrom(allFrames.first);
        m_summary.with([](RunSummary& summary) { summary.stopAwaitingAudit(); });
    }
    if (expectsOthers && m_run.file) startAuditAgain();
    if (m_run.source) m_run.source->setBudget(m_options.historyBudget);
    if (!m_run.shown) return;
    const FrameNumber oldest = m_run.source->held().first;
    m_summary.with([oldest](RunSummary& summary) { summary.forgetBefore(oldest); });
    if (m_run.shown->number < oldest) seek(oldest);
}

void Runner::setSecondRun(const SecondRun::Opener& open)
{
    if (!open) return m_secondRun.reset();
    m_secondRun.emplace(open);
}

void Runner::apply(Edit edit)
{
    resumeHere();
    if (m_run.source) m_run.source->apply(std::move(edit));
}

void Runner::place(Key key, Vec2 corner)
{
    resumeHere();
    if (m_run.source) m_run.source->place(key, corner);
}

std::optional<BreakpointHit> Runner::step(const Inputs& inputs, Pace pace)
{
    if (!m_run.shown) return std::nullopt;
    if (auto late = std::exchange(m_run.hitBehind, std::nullopt); late && pace == Pace::Playing) {
        show(m_run.source->at(late->first, m_replayProgress));
        showFrameOf(late->second);
        return std::move(late->second);
    }
    const FramePtr before = m_run.shown;
    const FrameRange* loop = pace == Pace::Playing && m_options.loop ? &*m_options.loop : nullptr;
    // A recording may lack the loop's last frame.
    if (loop != nullptr && (before->number == loop->last || (before->number > loop->last && isRecording()))) {
        seek(loop->first);
        return std::nullopt;
    }
    if (pace == Pace::Playing && m_run.following != Following::No) return followGame();

    m_run.following = Following::No;
    std::vector<Finding> fresh;
    if (inThePast() || isRecording()) {
        show(m_run.source->after(before->number, m_replayProgress));
        fresh = m_summary.findingsOn(m_run.shown->number);
        std::erase_if(fresh, [&](const Finding& finding) { return finding.frame <= before->number; });
    } else if (pace != Pace::Playing || !mustWaitForAudit()) {
        show(m_run.source->next(inputs));
        fresh = record(m_run.shown, pace);
    }
    // A loop is for watching something again and again, not for stopping on it.
    const bool looping = loop != nullptr && loop->contains(before->number);
    if (pace != Pace::Playing || looping || m_run.shown->number == before->number) return std::nullopt;
    std::optional<BreakpointHit> hit = firstHit(m_options.breakpoints, *m_run.shown, *before, fresh);
    if (hit) showFrameOf(*hit);
    return hit;
}

void Runner::seek(FrameNumber number)
{
    // Whoever asks for the game as it is now does not want to be stopped by its next miss, a moment later.
    m_run.following = recorder() != nullptr && number == allFrames.last ? Following::Always : Following::No;
    m_run.hitAhead.reset();
    m_run.hitBehind.reset();
    if (!m_run.shown) return;
    showEdits();
    show(m_run.source->at(number, m_replayProgress));
}

void Runner::reach(FrameNumber number)
{
    if (!m_run.shown) return;
    showEdits();
    const FrameNumber start = m_run.source->held().last;
    for (FrameNumber last = start; last < number && (m_run.hasUnread || !isRecording());
         last = m_run.source->held().last) {
        if (!m_replayProgress(static_cast<double>(last - start) / static_cast<double>(number - start))) break;
        if (isRecording()) {
            readOne();
        } else if (!mustWaitForAudit()) {
            show(m_run.source->next({}));
            record(m_run.shown, Pace::Loading);
        }
    }
    seek(number);
}

void Runner::stepBack()
{
    if (m_run.shown) seek(m_run.shown->number - 1);
}

/// If the replay is cancelled, the newest frame stays the present, and any edit is made there.
void Runner::resumeHere()
{
    if (!inThePast() || !m_run.source->info().can.resume) return;
    const bool resumed = m_run.source->resumeFrom(m_run.shown->number, m_replayProgress);
    show(m_run.source->newest());
    if (resumed) record(m_run.shown, Pace::ByHand);
}

void Runner::recomputeQueries()
{
    if (!inThePast() || m_run.shown->queries) return;
    if (const FramePtr again = m_run.source->replayTo(m_run.shown->number, m_replayProgress)) show(again);
}

void Runner::showEdits()
{
    if (!m_run.source || !m_run.source->showEdits()) return;
    show(m_run.source->newest());
    record(m_run.shown, Pace::ByHand);
}

void Runner::readAhead()
{
    takeLateFindings();
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(15);
    while ((m_run.repeatedAudit || m_run.hasUnread) && std::chrono::steady_clock::now() < until)
        m_run.repeatedAudit ? auditOneAgain() : readOne();
}

void Runner::catchUp()
{
    for (m_run.hasUnread = true; m_run.hasUnread;) readOne();
}

RunView Runner::view()
{
    if (!m_run.source) return {};
    const FrameSource& source = *m_run.source;
    RunView view{m_run.shown, findingsOnShow(), m_run.shown ? source.held() : FrameRange(), source.bytesUsed(),
                 source.isReplaying()};
    if (isRecording()) {
        view.trace = {m_run.hasUnread ? source.fractionRead() : std::nullopt, source.info().can.goLive,
                      m_run.following != Following::No, m_run.warnings};
    }
    if (m_run.repeatedAudit) view.auditRepeated = m_run.repeatedAudit->shareOf(view.held);
    if (auditIsBehind()) view.auditReached = m_run.audits->first();
    view.auditsRepeated = m_run.auditsRepeated;
    if (m_secondRun && m_run.shown) view.ghost = m_secondRun->frameAt(m_run.shown->number);
    return view;
}

std::optional<Level> Runner::runAsLevel() const
{
    return m_run.source ? m_run.source->asLevel() : std::nullopt;
}

bool Runner::inThePast() const
{
    return m_run.shown && m_run.shown->number < m_run.source->held().last;
}

std::optional<BreakpointHit> Runner::followGame()
{
    auto hit = std::exchange(m_run.hitAhead, std::nullopt);
    show(hit ? hit->first : m_run.source->newest());
    if (!hit) return std::nullopt;
    m_run.following = Following::No;
    showFrameOf(hit->second);
    return std::move(hit->second);
}

void Runner::showFrameOf(const BreakpointHit& hit)
{
    if (hit.finding && !hit.finding->isOn(m_run.shown->number))
        show(m_run.source->at(hit.finding->frame, m_replayProgress));
}

void Runner::takeLateFindings(std::chrono::milliseconds patience)
{
    while (std::optional<AuditQueue::Audited> audited = m_run.audits->take(std::exchange(patience, {}))) {
        const std::vector<Finding> fresh =
            m_summary.with([&](RunSummary& summary) { return summary.addLateFindings(std::move(audited->seen)); });
        if (!audited->wasPlayed || m_run.hitBehind) continue;
        if (auto hit = firstHitByFindings(m_options.breakpoints, *m_run.shown, fresh))
            m_run.hitBehind.emplace(audited->number, std::move(*hit));
    }
}

bool Runner::mustWaitForAudit()
{
    const auto isTooFarBehind = [this] {
        return auditIsBehind() && m_run.audits->first() < m_run.source->held().first;
    };
    if (isTooFarBehind()) takeLateFindings(std::chrono::milliseconds(15));
    return isTooFarBehind();
}

void Runner::readOne()
{
    const FramePtr before = m_run.source->newest();
    const Result<FramePtr> next = m_run.source->next({});
    for (const Diagnostic& warning : m_run.source->takeWarnings()) warn(warning);
    if (!next) warn({{}, next.error().place, next.error().cause + ". The frames before that are shown"});
    m_run.hasUnread = next && *next;
    if (!m_run.hasUnread) return;

    const Frame& frame = **next;
    std::vector<Finding> fresh = record(*next, Pace::ByHand);
    if (!m_run.shown) show(next);
    if (m_run.following != Following::ToABreakpoint || m_run.hitAhead) return;
    // An error that may yet turn out to be a note is no reason to stop following a game.
    std::erase_if(fresh, [](const Finding& finding) { return !finding.excusedByTypes.empty(); });
    if (auto hit = firstHit(m_options.breakpoints, frame, before ? *before : frame, fresh))
        m_run.hitAhead.emplace(*next, std::move(*hit));
}

void Runner::startAuditAgain()
{
    if (m_run.shown) {
        m_run.repeatedAudit = std::make_unique<RepeatedAudit>(RepeatedAudit{Auditor(m_options.expected)});
    } else {
        m_run.audits = std::make_unique<AuditQueue>(Auditor(m_options.expected));
    }
}

void Runner::auditOneAgain()
{
    const Result<bool> caughtUp = m_run.repeatedAudit->advance(*m_run.source);
    if (caughtUp && !*caughtUp) return;
    const std::unique_ptr<RepeatedAudit> audit = std::move(m_run.repeatedAudit);
    ++m_run.auditsRepeated;
    if (!caughtUp) return warn(caughtUp.error());
    m_run.audits = std::make_unique<AuditQueue>(std::move(audit->auditor));
    m_summary.with([&](RunSummary& summary) { std::swap(summary, audit->summary); });
}

std::vector<Finding> Runner::record(const FramePtr& frame, Pace pace)
{
    AuditQueue& audits = *m_run.audits;
    audits.dropFrom(frame->number);
    if (m_run.hitBehind && m_run.hitBehind->first >= frame->number) m_run.hitBehind.reset();
    const bool mayComeLate =
        m_options.audit && (auditIsBehind() || (pace != Pace::ByHand && audits.wouldHoldUpPlay(*frame)));
    const std::optional<StoredFrame> late = mayComeLate ? m_run.source->newestStored() : std::nullopt;
    std::optional<std::vector<Finding>> seen;
    if (late) {
        const bool isLooping = m_options.loop && m_options.loop->contains(frame->number - 1);
        audits.add(frame, *late, pace == Pace::Playing && !isLooping);
    } else if (m_options.audit) {
        seen = audits.auditNow(frame);
    }
    const FrameNumber oldest = m_run.source->held().first;
    return m_summary.with([&](RunSummary& summary) {
        std::vector<Finding> fresh;
        if (late) {
            summary.addAwaitingAudit(*frame);
        } else {
            fresh = summary.add(*frame, std::move(seen));
        }
        summary.forgetBefore(oldest);
        return fresh;
    });
}

void Runner::show(const Result<FramePtr>& frame)
{
    if (!frame) return warn(frame.error());
    if (std::exchange(m_run.shown, *frame) != *frame) m_run.findingsOfShown.reset();
}

void Runner::warn(const Diagnostic& warning)
{
    constexpr std::size_t mostWarnings = 50;
    if (m_run.warnings.size() < mostWarnings && std::ranges::count(m_run.warnings, warning.text()) == 0)
        m_run.warnings.push_back(warning.text());
}

std::vector<Finding> Runner::findingsOnShow()
{
    if (!m_run.shown) return {};
    const bool logIsFull = m_summary.with([](const RunSummary& summary) { return summary.log().unlisted() > 0; });
    if (!logIsFull || !isRecording() || m_run.shown->rules->tolerant) return m_summary.findingsOn(m_run.shown->number);
    // A frame of a long recording should show its findings however late it comes, so it is audited again.
    if (!m_run.findingsOfShown) {
        m_run.findingsOfShown = audit(*m_run.shown);
        std::erase_if(*m_run.findingsOfShown,
                      [](const Finding& finding) { return findingInfo(finding.kind).framesToConfirm > 1; });
    }
    return *m_run.findingsOfShown;
}

}  // namespace broadscope::ui
