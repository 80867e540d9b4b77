#include "app/traces.h"

#include "app/progress_line.h"

namespace broadscope::app {

std::optional<TraceCheck> auditTrace(const Input& input, FrameRange frames,
                                     const std::function<void(const FramePtr&)>& see)
{
    TraceReader reader(input.file);
    ProgressLine progress("reading");
    Result<TraceCheck> check = checkTrace(reader, frames, [&](const FramePtr& frame) {
        if (see) see(frame);
        return progress(reader.progress());
    });
    progress.clear();
    printRemarks(reader.takeRemarks());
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
    std::string why = "it has no frames";
    if (seen && seen->contains(number)) why = "the game dropped it";
    if (seen && number < seen->first) why = "it begins at frame " + std::to_string(seen->first);
    if (seen && number > seen->last) why = "it ends at frame " + std::to_string(seen->last);
    refuse({input.file, {}, "has no frame " + std::to_string(number) + ": " + why});
    return std::nullopt;
}

void printRemarks(const std::vector<Diagnostic>& remarks)
{
    for (const Diagnostic& remark : remarks) std::cerr << "warning: " << remark.text() << '\n';
}

std::optional<Diagnostic> objectionToTraceAt(const std::string& output, const std::string& input)
{
    std::error_code unknown;
    if (std::filesystem::equivalent(input, output, unknown))
        return Diagnostic{output, {}, "is the file being read; choose another name"};
    if (!mayHoldTrace(output))
        return Diagnostic{output, {}, "is not a trace, and is not written over; choose another name"};
    return std::nullopt;
}

}  // namespace broadscope::app
