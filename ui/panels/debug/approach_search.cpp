#include "ui/panels/debug/approach_search.h"

#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "ui/state/run_copy.h"

namespace broadscope::ui {

Result<FoundApproach> searchForApproach(const RunCopy& run, const WordPair& words, const Progress& progress)
{
    const RunCopy::Reading reading = run.read();
    ApproachFinder finder(words.first, words.second);
    const FrameRange wanted = run.frames;
    std::optional<FrameNumber> newest;
    const auto watch = [&](const FramePtr& frame) {
        if (wanted.contains(frame->number)) finder.add(*frame);
        newest = frame->number;
        return progress(reading.stream->fractionRead().value_or(static_cast<double>(frame->number) /
                                                                static_cast<double>(wanted.last)));
    };
    // Whoever asks why two things in a game did not collide expects them to.
    const Expectations expected = run.trace ? Expectations{words} : Expectations();
    Result<RunCheck> check = checkFrames(*reading.stream, wanted, watch, expected);
    if (!check && newest) {
        // The window shows a damaged trace up to the damage, so the same frames are searched.
        RunCopy readable = run;
        readable.frames.last = *newest;
        if (readable.frames != run.frames) return searchForApproach(readable, words, progress);
    }
    if (!check) return Diagnostic{.cause = "The run could not be searched: " + check.error().text() + '.'};

    const FrameRange searched = check->frames.value_or(FrameRange());
    const std::string where = "frames " + std::to_string(searched.first) + " to " + std::to_string(searched.last);
    if (!finder.hasSeen(0) || !finder.hasSeen(1)) {
        return Diagnostic{.cause = "Nothing in " + where + " has the type, name or id " +
                                   inQuotes(finder.hasSeen(0) ? words.second : words.first) + '.'};
    }
    const std::optional<ApproachFinder::Approach> best = finder.best(check->log.findings());
    if (!best) {
        return Diagnostic{.cause = inQuotes(words.first) + " and " + inQuotes(words.second) +
                                   " are never there together, as two bodies, in " + where + '.'};
    }
    FoundApproach found{words, *best, searched};
    for (const Finding& finding : check->log.findings()) {
        if (run.trace && std::ranges::is_permutation(finding.ids, std::array{best->first, best->second}))
            found.findings.push_back(finding);
    }
    return found;
}

}  // namespace broadscope::ui
