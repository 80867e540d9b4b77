#include "app/input_frames.h"

#include "app/progress_line.h"
#include "core/capture/trace_reader.h"
#include "core/sources/simulation_source.h"
#include "core/sources/trace_source.h"

#include <iostream>

namespace broadscope::app {

std::optional<InputFrames> InputFrames::open(const Input& input)
{
    InputFrames frames;
    frames.m_file = input.file;
    if (input.namesTrace()) return frames;
    frames.m_level = input.loadWhole();
    return frames.m_level ? std::optional(std::move(frames)) : std::nullopt;
}

FrameNumber InputFrames::lastFrame(std::optional<FrameNumber> asked) const
{
    return m_level ? framesFor(m_level->level, asked) : asked.value_or(allFrames.last);
}

InputFrames::Stream InputFrames::stream(Detail detail)
{
    if (m_level) return {nullptr, streamLevel(std::move(m_level->level), detail)};
    Stream opened{std::make_unique<TraceReader>(m_file)};
    opened.frames = streamTrace(*opened.reader);
    return opened;
}

std::optional<RunCheck> InputFrames::read(FrameRange audited, const FrameWatcher& watch, Detail detail)
{
    const Stream source = stream(detail);
    FrameStream& frames = *source.frames;
    ProgressLine progress("reading");
    bool reachedRange = false;
    Result<RunCheck> check = checkFrames(
        frames, audited,
        [&](const FramePtr& frame) {
            reachedRange = reachedRange || frame->number <= audited.last;
            if (const std::optional<double> done = frames.fractionRead()) progress(*done);
            return !watch || watch(frame);
        },
        m_expected);
    progress.clear();
    std::vector<Diagnostic> warnings = frames.takeWarnings();
    if (check && !reachedRange) {
        check = source.reader->emptyRangeError();
        std::erase_if(warnings, [&](const Diagnostic& warning) { return warning.cause == check.error().cause; });
    }
    if (m_printsWarnings) printWarnings(warnings);
    if (check) return std::move(*check);
    refuse(check.error());
    return std::nullopt;
}

std::optional<InputFrames::Found> InputFrames::find(FrameNumber number, FrameNumber before, FrameNumber after)
{
    Found found;
    std::optional<FrameRange> seen;
    const FrameRange audited{number - before, number + after};
    std::optional<RunCheck> check = read(audited, [&](const FramePtr& frame) {
        if (frame->number == number) found.frame = frame;
        found.names = frame->names;
        seen = {seen ? seen->first : frame->number, frame->number};
        return true;
    });
    if (!check) return std::nullopt;
    found.around = std::move(*check);
    if (found.frame) return found;
    std::string why = "the game dropped it";
    if (seen && number < seen->first) why = "it begins at frame " + std::to_string(seen->first);
    if (seen && number > seen->last) why = "it ends at frame " + std::to_string(seen->last);
    refuse({m_file, {}, "has no frame " + std::to_string(number) + ": " + why});
    return std::nullopt;
}

void printWarnings(const std::vector<Diagnostic>& warnings)
{
    for (const Diagnostic& warning : warnings) std::cerr << "warning: " << warning.text() << '\n';
}

}  // namespace broadscope::app
