#include "app/flags.h"
#include "app/input_frames.h"
#include "core/analysis/closest_approach.h"
#include "core/analysis/explainer.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/formats/json/json_text.h"

#include <fmt/format.h>

#include <iomanip>
#include <iostream>

namespace broadscope::app {
namespace {

void printLadder(const Explanation& explanation, FrameNumber frame)
{
    constexpr auto marks = nameList("  -", "yes", " NO");
    std::cout << "Frame " << frame << ": " << explanation.summary << "\n\n";
    for (const Explanation::Rung& rung : explanation.ladder) {
        std::cout << "  " << marks.at(static_cast<std::size_t>(rung.verdict)) << "  " << std::left << std::setw(9)
                  << rung.name << rung.title << (rung.figures.empty() ? "" : " (" + rung.figures + ')') << '\n';
    }
    std::cout << "\nDeciding stage: " << nameOf(explanation.stage) << '\n';
    for (const std::string& text : {explanation.cause, explanation.remedy})
        std::cout << text << (text.empty() ? "" : "\n");
}

void printExplanationJson(const Explanation& explanation, const ApproachFinder::Approach& subject)
{
    constexpr auto verdicts = nameList("not-reached", "passed", "stopped");
    std::vector<json::Text> ladder;
    for (const Explanation::Rung& rung : explanation.ladder) {
        json::Record record;
        record.add("rung", rung.name).add("verdict", verdicts.at(static_cast<std::size_t>(rung.verdict)));
        ladder.push_back(record.add("title", rung.title).add("figures", rung.figures).line());
    }
    json::Record record;
    record.add("frame", subject.frame).add("objects", json::list({json::of(subject.first), json::of(subject.second)}));
    record.add("overlapping", explanation.overlapping).add("reported", explanation.reported);
    record.add("stage", nameOf(explanation.stage)).add("message", explanation.message());
    if (const std::optional<Cause>& cause = explanation.diagnosis)
        record.add("cause", cause->name).add("certainty", nameOf(cause->certainty)).add("remedy", cause->remedy);
    if (explanation.distance) record.add("distance", *explanation.distance);
    if (explanation.causeFrame) record.add("causeFrame", *explanation.causeFrame);
    std::cout << record.add("ladder", json::list(ladder)).line().text << '\n';
}

using Approach = ApproachFinder::Approach;

Diagnostic unknownWord(const WhyCommand& why, const std::string& word)
{
    return {
        why.input.file, {}, "no object or bullet has the id " + inQuotes(word) + ", and none has that name or type"};
}

/// Returns the two objects that the words mean on one frame. An id that is only in other frames is kept, to be
/// explained as absent.
Result<Approach> subjectOn(const WhyCommand& why, const InputFrames::Found& found)
{
    const Frame& frame = *found.frame;
    if (frame.identityNamed(why.first) && frame.identityNamed(why.second))
        return Approach{{}, frame.number, why.first, why.second};
    ApproachFinder finder(why.first, why.second);
    finder.add(frame);
    if (const std::optional<Approach> nearest = finder.best({})) return *nearest;
    for (const std::string& word : {why.first, why.second}) {
        if (frame.identityNamed(word) || (frame.holds.gameDetails && found.names->contains(word))) continue;
        if (!frame.setup->findType(word) && !finder.hasSeen(word == why.first ? 0 : 1)) return unknownWord(why, word);
        return Diagnostic{
            why.input.file,
            {},
            fmt::format("frame {} does not have both {} and {}; leave --frame out to search the whole run",
                        frame.number, inQuotes(why.first), inQuotes(why.second))};
    }
    return Approach{{}, frame.number, why.first, why.second};
}

Exit printExplanation(const WhyCommand& why, const Approach& subject, const InputFrames::Found& found,
                      const RunCheck& audit)
{
    Frame shown = *found.frame;
    const auto names = std::make_shared<Names>(*shown.names);
    const auto identityOf = [&](const std::string& id) {
        if (const std::optional<Identity> present = shown.identityNamed(id)) return *present;
        for (const Finding& finding : audit.log.findings()) {
            const auto named = std::ranges::find(finding.ids, id);
            if (named != finding.ids.end() && finding.isOn(subject.frame))
                return finding.objects.at(static_cast<std::size_t>(named - finding.ids.begin()));
        }
        return Identity{names->add(id)};
    };
    const Identity a = identityOf(subject.first);
    const Identity b = identityOf(subject.second);
    if (a == b) return refuse({why.input.file, {}, "an object is never a pair with itself; name two"});
    shown.names = names;
    const Explanation explanation = explain(shown, a, b, &audit.patterns, audit.log.findings());
    why.json ? printExplanationJson(explanation, subject) : printLadder(explanation, subject.frame);
    return finishOutput();
}

Exit explainOneFrame(const WhyCommand& why, InputFrames frames, FrameNumber number)
{
    // Where the search itself is not recorded, it takes many frames for the misses to show their pattern. A level
    // needs only enough to tell that something is stuck, or has snagged.
    const bool searchIsKnown = frames.info().holds.search;
    const std::optional<InputFrames::Found> found =
        searchIsKnown ? frames.find(number, 32, 1) : frames.find(number, 600, 600);
    if (!found) return Exit::BadInput;
    const Result<Approach> subject = subjectOn(why, *found);
    return subject ? printExplanation(why, *subject, *found, found->around) : refuse(subject.error());
}

Exit explainClosestApproach(const WhyCommand& why, InputFrames frames)
{
    InputFrames again = frames;
    ApproachFinder finder(why.first, why.second);
    const std::optional<RunCheck> audit = frames.read({0, frames.lastFrame({})}, [&](const FramePtr& frame) {
        finder.add(*frame);
        return true;
    });
    if (!audit) return Exit::BadInput;
    if (!finder.hasSeen(0) || !finder.hasSeen(1))
        return refuse(unknownWord(why, finder.hasSeen(0) ? why.second : why.first));
    const std::optional<Approach> subject = finder.best(audit->log.findings());
    if (!subject) {
        return refuse({why.input.file,
                       {},
                       why.first == why.second ? "an object is never a pair with itself; name two"
                                               : inQuotes(why.first) + " and " + inQuotes(why.second) +
                                                     " are never in a frame together, as two bodies"});
    }
    again.silenceWarnings();
    const std::optional<InputFrames::Found> found = again.find(subject->frame);
    if (!found) return Exit::BadInput;
    constexpr auto reasons = nameList("This is their closest approach.", "They do collide. This is the first time.",
                                      "This is where it goes wrong.");
    if (!why.json) std::cout << reasons.at(static_cast<std::size_t>(subject->reason)) << '\n';
    return printExplanation(why, *subject, *found, *audit);
}

}  // namespace

Exit WhyCommand::execute() const
{
    std::optional<InputFrames> frames = InputFrames::open(input);
    if (!frames) return Exit::BadInput;
    // Whoever asks why two things did not collide expects them to.
    if (!frames->info().holds.search) frames->expect({{first, second}});
    return frame ? explainOneFrame(*this, std::move(*frames), *frame)
                 : explainClosestApproach(*this, std::move(*frames));
}

CLI::App& addWhy(CLI::App& program, WhyCommand& why)
{
    CLI::App& command = addCommand(program, "why", "Explain why two objects did, or did not, collide", why.input);
    command.add_option("A", why.first, "An object's id or name, or a type")->required();
    command.add_option("B", why.second, "Another")->required();
    addFrames(command, "--frame", why.frame, "The frame (default: that of their closest approach)");
    command.add_flag("--json", why.json, "Print the explanation as JSON");
    return command;
}

}  // namespace broadscope::app
