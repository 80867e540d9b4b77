#include "app/input_frames.h"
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
    if (explanation.distance) record.add("distance", *explanation.distance);
    if (explanation.causeFrame) record.add("causeFrame", *explanation.causeFrame);
    std::cout << record.add("ladder", json::list(ladder)).line().text << '\n';
}

}  // namespace

Exit WhyCommand::execute() const
{
    const auto refuseSelf = [this] {
        return refuse({input.file, {}, "an object is never a pair with itself; name two"});
    };
    if (first == second) return refuseSelf();
    std::optional<InputFrames> frames = InputFrames::open(input);
    if (!frames) return Exit::BadInput;
    // Where the search itself is not recorded, it takes many frames for the misses to show their pattern.
    const bool searchIsKnown = frames->info().holds.search;
    const std::optional<InputFrames::Found> found = frames->find(frame, searchIsKnown ? 0 : 600);
    if (!found) return Exit::BadInput;

    Frame shown = *found->frame;
    const auto names = std::make_shared<Names>(*shown.names);
    std::vector<Identity> pair;
    for (const std::string& id : {first, second}) {
        if (const std::optional<Identity> present = shown.identityNamed(id)) {
            pair.push_back(*present);
        } else if (shown.holds.gameDetails && found->names->contains(id)) {
            // A game's id that is only in other frames is explained as absent, and not refused.
            pair.push_back({names->add(id)});
        } else {
            return refuse({input.file, {}, "no object or bullet has the id " + inQuotes(id)});
        }
    }
    if (pair[0] == pair[1]) return refuseSelf();
    shown.names = names;
    (json ? printExplanationJson : printLadder)(explain(shown, pair[0], pair[1], &found->around.patterns), frame);
    return finishOutput();
}

}  // namespace broadscope::app
