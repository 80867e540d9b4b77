#include "core/experiments/check_trace.h"

#include "core/analysis/audit.h"

namespace broadscope {

Result<TraceCheck> checkTrace(TraceReader& reader, FrameRange frames, const std::function<bool(const FramePtr&)>& see)
{
    TraceCheck check;
    for (;;) {
        const Result<FramePtr> next = reader.next();
        if (!next) return next.error();
        if (!*next || (see && !see(*next)) || (*next)->number > frames.last) return check;
        const Frame& frame = **next;
        if (frame.number < frames.first) continue;
        std::vector<Finding> seen = audit(frame);
        check.patterns.add(frame, seen);
        check.log.add(std::move(seen));
        check.frames = {check.frames ? check.frames->first : frame.number, frame.number};
        check.dropped += frame.game->droppedBefore;
        if (frame.number == frames.last) return check;
    }
}

std::vector<Finding> withLikelyCauses(const TraceCheck& check)
{
    std::vector<Finding> findings = check.log.findings();
    for (Finding& finding : findings) {
        if (const std::optional<LikelyCause> cause =
                finding.traits ? check.patterns.causeOf(*finding.traits) : std::nullopt)
            finding.message += " Likely cause: " + std::string(nameOf(cause->kind)) + '.';
    }
    return findings;
}

}  // namespace broadscope
