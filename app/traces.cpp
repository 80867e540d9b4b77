#include "app/traces.h"

#include "app/progress_line.h"

namespace broadscope::app {

std::optional<TraceCheck> auditTrace(const Input& input, FrameRange frames,
                                     const std::function<void(const FramePtr&)>& see)
{
    TraceReader reader(input.file);
    ProgressLine progress("reading");
    bool reachedRange = false;
    Result<TraceCheck> check = checkTrace(reader, frames, [&](const FramePtr& frame) {
        reachedRange = reachedRange || frame->number <= frames.last;
        if (see) see(frame);
        return progress(reader.progress());
    });
    progress.clear();
    std::vector<Diagnostic> warnings = reader.takeWarnings();
    if (check && !reachedRange) {
        check = reader.emptyRangeError();
        std::erase_if(warnings, [&](const Diagnostic& warning) { return warning.cause == check.error().cause; });
    }
    printRemarks(warnings);
    if (check) return std::move(*check);
    refuse(check.error());
    return std::nullopt;
}

std::optional<TracedFrame> frameOfTrace(const Input& input, FrameNumber number, FrameNumber reach)
{
    FramePtr wanted;
    std::shared_ptr<const Names> names;
    std::optional<FrameRange> seen;
    std::optional<TraceCheck> check = auditTrace(input, {number - reach, number + reach}, [&](const FramePtr& frame) {
        if (frame->number == number) wanted = frame;
        names = frame->names;
        seen = {seen ? seen->first : frame->number, frame->number};
    });
    if (!check) return std::nullopt;
    if (wanted) return TracedFrame{wanted, std::move(*check), names};
    std::string why = "the game dropped it";
    if (seen && number < seen->first) why = "it begins at frame " + std::to_string(seen->first);
    if (seen && number > seen->last) why = "it ends at frame " + std::to_string(seen->last);
    refuse({input.file, {}, "has no frame " + std::to_string(number) + ": " + why});
    return std::nullopt;
}

void printRemarks(const std::vector<Diagnostic>& remarks)
{
    for (const Diagnostic& remark : remarks) std::cerr << "warning: " << remark.text() << '\n';
}

}  // namespace broadscope::app
