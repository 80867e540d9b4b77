#include "core/experiments/check_run.h"

#include "core/analysis/audit.h"
#include "core/history/work_thread.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"
#include "core/sources/trace_source.h"

namespace broadscope {

namespace {

void auditInto(RunCheck& check, Auditor& auditor, const FramePtr& frame)
{
    std::vector<Finding> seen = auditor.audit(frame);
    if (frame->holds.gameDetails) {
        check.patterns.add(*frame, seen);
        check.dropped += frame->game->droppedBefore;
    }
    check.log.add(std::move(seen));
    check.log.settle(*frame);
    check.tolerant = check.tolerant || frame->rules->tolerant;
    check.frames = {check.frames ? check.frames->first : frame->number, frame->number};
}

}  // namespace

Result<RunCheck> checkFrames(FrameStream& stream, FrameRange frames, const FrameWatcher& watch,
                             const Expectations& expected)
{
    RunCheck check;
    Auditor auditor(expected);
    // A large frame is audited on another thread, while this one reads the next.
    WorkThread auditing;
    std::deque<std::future<void>> audits;
    const auto waitUntilAtMost = [&](std::size_t left) {
        for (; audits.size() > left; audits.pop_front()) audits.front().get();
    };
    for (;;) {
        const Result<FramePtr> next = stream.next({});
        if (!next) return next.error();
        if (!*next || (watch && !watch(*next)) || (*next)->number > frames.last) break;
        const bool isLarge = (*next)->objects.size() >= fewestObjectsForAThread;
        waitUntilAtMost(isLarge ? 1 : 0);
        if ((*next)->number < frames.first) continue;
        const auto audit = [&, frame = *next] { auditInto(check, auditor, frame); };
        isLarge ? audits.push_back(auditing.post(audit)) : audit();
        if ((*next)->number == frames.last) break;
    }
    waitUntilAtMost(0);
    return check;
}

Result<RunCheck> checkTrace(TraceReader& reader, FrameRange frames, const FrameWatcher& watch,
                            const Expectations& expected)
{
    return checkFrames(*streamTrace(reader), frames, watch, expected);
}

std::vector<Finding> withLikelyCauses(const RunCheck& check)
{
    std::vector<Finding> findings = check.log.findings();
    for (Finding& finding : findings) {
        const std::optional<LikelyCause> likely =
            finding.traits ? check.patterns.causeOf(*finding.traits) : std::nullopt;
        if (!likely) continue;
        finding.message += " Likely cause: " + std::string(nameOf(likely->kind)) + '.';
        finding.cause = likely->asCause();
    }
    return findings;
}

FindingLog checkRun(Level level, FrameNumber last, const std::function<bool(const Frame&, const FindingLog&)>& goOn)
{
    FrameRecorder recorder;
    Simulation simulation(std::move(level), &recorder);
    Auditor auditor;
    FindingLog log;
    for (;; simulation.step()) {
        const Frame& frame = *recorder.frame();
        log.add(auditor.audit(recorder.frame()));
        if ((goOn && !goOn(frame, log)) || frame.number >= last) return log;
    }
}

FramePtr frameOf(Level level, FrameNumber number)
{
    FrameRecorder recorder;
    Simulation simulation(std::move(level), &recorder);
    while (recorder.frame()->number < number) simulation.step();
    return recorder.frame();
}

}  // namespace broadscope
