#include "ui/playback/runner.h"

#include "core/analysis/audit.h"

#include <utility>

namespace broadscope::ui {

void Runner::load(Level level)
{
    unload();
    m_run.emplace(std::move(level));
    record(Pace::Loading);
}

void Runner::loadTrace(std::shared_ptr<const TraceSource> source)
{
    unload();
    m_trace.emplace(std::move(source), m_runSummary, m_options, m_progress);
}

void Runner::unload()
{
    m_trace.reset();
    m_run.reset();
    m_history = History(m_options.historyBudget);
    m_cursor.reset();
    m_recomputed.reset();
    m_edited = false;
    m_auditDebt = {};
    m_runSummary.with([](RunSummary& summary) { summary = {}; });
}

void Runner::setOptions(RunOptions options)
{
    m_options = std::move(options);
    m_history.setBudget(m_options.historyBudget);
    if (m_trace) m_trace->takeOptions();
    if (!m_run) return;
    m_runSummary.with([this](RunSummary& summary) { summary.forgetBefore(m_history.first()); });
    if (m_cursor) seek(*m_cursor);
}

void Runner::apply(Edit edit)
{
    resumeHere();
    if (m_run) m_run->apply(std::move(edit));
    m_edited = true;
}

void Runner::place(Key key, Vec2 corner)
{
    resumeHere();
    if (m_run) m_run->place(key, corner);
    m_edited = true;
}

std::optional<BreakpointHit> Runner::step(const Inputs& inputs, Pace pace)
{
    if (m_trace && pace == Pace::Playing) return m_trace->play();
    if (m_trace) m_trace->step();
    if (!m_run) return std::nullopt;
    const FrameNumber from = shownNumber();
    if (pace == Pace::Playing && m_options.loop && from == m_options.loop->last) {
        seek(m_options.loop->first);
        return std::nullopt;
    }
    const FramePtr before = m_history.at(from);
    std::vector<Finding> fresh;
    if (m_cursor) {
        seek(from + 1);
        fresh = m_runSummary.findingsOn(from + 1);
        std::erase_if(fresh, [from](const Finding& finding) { return finding.frame <= from; });
    } else {
        m_run->step(inputs);
        m_edited = false;
        fresh = record(pace);
    }
    // A loop is for watching something again and again, not for stopping on it.
    const bool looping = m_options.loop && m_options.loop->contains(from);
    if (pace != Pace::Playing || looping) return std::nullopt;
    return firstHit(m_options.breakpoints, *m_history.at(from + 1), *before, fresh);
}

void Runner::seek(FrameNumber number)
{
    if (m_trace) m_trace->seek(number);
    if (!m_run) return;
    showEdits();
    m_cursor = std::max(number, m_history.first());
    if (m_cursor >= m_history.last()) m_cursor.reset();
}

/// If the replay is cancelled the present stays the present, and any edit is made there.
void Runner::resumeHere()
{
    const std::optional<FrameNumber> past = std::exchange(m_cursor, std::nullopt);
    if (!past || !m_run->resumeFrom(*past, m_progress)) return;
    m_recomputed.reset();
    record(Pace::ByHand);
    m_edited = m_run->hasUntestedEdits();
}

void Runner::recomputeQueries()
{
    if (m_cursor && !view().frame->queries) m_recomputed = m_run->replayTo(*m_cursor, m_progress);
}

void Runner::showEdits()
{
    if (!std::exchange(m_edited, false) || !m_run) return;
    m_run->retest();
    record(Pace::ByHand);
}

RunView Runner::view()
{
    if (!m_run) return m_trace ? m_trace->view() : RunView();
    const FrameNumber number = shownNumber();
    const bool recomputed = m_cursor && m_recomputed && m_recomputed->number == number;
    return {recomputed ? m_recomputed : m_history.at(number),
            m_runSummary.findingsOn(number),
            {m_history.first(), m_history.last()},
            m_history.bytesUsed(),
            m_run->isReplaying()};
}

std::optional<Level> Runner::runAsLevel() const
{
    return m_run ? std::optional(m_run->asLevel()) : std::nullopt;
}

std::vector<Finding> Runner::record(Pace pace)
{
    const FramePtr frame = m_run->frame();
    m_history.add(frame);
    std::optional<std::vector<Finding>> seen = auditIfTimeAllows(*frame, pace);
    return m_runSummary.with([&](RunSummary& summary) {
        std::vector<Finding> fresh = summary.add(*frame, std::move(seen));
        summary.forgetBefore(m_history.first());
        return fresh;
    });
}

/// In play the audit gets half of a frame's time. When it runs up a debt it rests until that is paid off, so that the
/// frames which it skips come in stretches that can be named.
std::optional<std::vector<Finding>> Runner::auditIfTimeAllows(const Frame& frame, Pace pace)
{
    using Seconds = std::chrono::duration<double>;
    constexpr Seconds allowance(0.5 / stepsPerSecond);
    constexpr Seconds mostDebt(0.25);
    m_auditDebt = std::max(Seconds(0), m_auditDebt - allowance);
    m_auditResting = m_auditDebt > (m_auditResting ? Seconds(0) : mostDebt);
    // With so many, even one audit is a pause that can be seen. A step by hand is still checked.
    constexpr Count mostUnasked = 50'000;
    const bool tooMany = pace != Pace::ByHand && frame.counts.active > mostUnasked;
    if (!m_options.audit || tooMany || (pace == Pace::Playing && m_auditResting)) return std::nullopt;
    const auto start = std::chrono::steady_clock::now();
    std::vector<Finding> seen = audit(frame);
    if (pace == Pace::Playing) m_auditDebt += std::chrono::steady_clock::now() - start;
    return seen;
}

}  // namespace broadscope::ui
