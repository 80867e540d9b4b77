#include "app/traces.h"
#include "core/analysis/explainer.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/formats/json/json_text.h"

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

void printExplanationJson(const Explanation& explanation, FrameNumber frame)
{
    constexpr auto verdicts = nameList("not-reached", "passed", "stopped");
    std::vector<json::Text> ladder;
    for (const Explanation::Rung& rung : explanation.ladder) {
        json::Record record;
        record.add("rung", rung.name).add("verdict", verdicts.at(static_cast<std::size_t>(rung.verdict)));
        ladder.push_back(record.add("title", rung.title).add("figures", rung.figures).line());
    }
    json::Record record;
    record.add("frame", frame).add("overlapping", explanation.overlapping).add("reported", explanation.reported);
    record.add("stage", nameOf(explanation.stage)).add("message", explanation.message());
    if (explanation.causeFrame) record.add("causeFrame", *explanation.causeFrame);
    std::cout << record.add("ladder", json::list(ladder)).line().text << '\n';
}

Exit explainInTrace(const WhyCommand& command)
{
    // Enough frames for the misses to show their pattern.
    constexpr FrameNumber reach = 600;
    std::optional<TracedFrame> traced = frameOfTrace(command.input, command.frame, reach);
    if (!traced) return Exit::BadInput;
    // An id that this frame lacks may be in another, so it is explained and not refused.
    Frame frame = *traced->frame;
    auto names = std::make_shared<Names>(*frame.names);
    const std::optional<Identity> a = frame.identityNamed(command.first);
    const std::optional<Identity> b = frame.identityNamed(command.second);
    for (const auto& [id, present] : {std::pair(command.first, a.has_value()), {command.second, b.has_value()}}) {
        if (!present && !traced->names->contains(id))
            return refuse({command.input.file, {}, "no object has the id " + inQuotes(id)});
    }
    const Identity one = a ? *a : Identity{names->add(command.first)};
    const Identity other = b ? *b : Identity{names->add(command.second)};
    frame.names = std::move(names);
    (command.json ? printExplanationJson : printLadder)(explainInGame(frame, one, other, &traced->around.patterns),
                                                        frame.number);
    return finishOutput();
}

}  // namespace

Exit WhyCommand::execute() const
{
    if (first == second) return refuse({input.file, {}, "an object is never a pair with itself; name two"});
    if (input.namesTrace()) return explainInTrace(*this);
    std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    const FramePtr picture = frameOf(std::move(*level), frame);
    const std::optional<Identity> a = picture->identityNamed(first);
    const std::optional<Identity> b = picture->identityNamed(second);
    if (!a || !b) return refuse({input.file, {}, "no object or bullet has the id " + inQuotes(a ? second : first)});
    if (a == b) return refuse({input.file, {}, "an object is never a pair with itself; name two"});
    (json ? printExplanationJson : printLadder)(explain(*picture, *a, *b), frame);
    return finishOutput();
}

}  // namespace broadscope::app
