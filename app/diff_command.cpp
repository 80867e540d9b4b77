#include "app/flags.h"
#include "app/input_frames.h"
#include "app/progress_line.h"
#include "core/experiments/run_diff.h"
#include "core/formats/json/json_text.h"

#include <iostream>

namespace broadscope::app {
namespace {

void printDifferenceJson(const std::optional<Difference>& difference)
{
    json::Record record;
    if (difference) {
        std::vector<json::Text> ids;
        for (const std::string& id : difference->objects) ids.push_back(json::of(id));
        record.add("frame", difference->frame).add("objects", json::list(ids));
        record.add("what", nameOf(difference->what)).add("message", difference->message);
    }
    std::cout << record.line().text << '\n';
}

}  // namespace

Exit DiffCommand::execute() const
{
    Input otherInput = input;
    otherInput.file = other;
    std::optional<InputFrames> first = InputFrames::open(input);
    std::optional<InputFrames> second = first ? InputFrames::open(otherInput) : std::nullopt;
    if (!second) return Exit::BadInput;
    DiffOptions options{frames, tolerance};
    if (first->level() != nullptr && second->level() != nullptr)
        options.last = std::max(first->lastFrame(frames), second->lastFrame(frames));

    const InputFrames::Stream a = first->stream();
    const InputFrames::Stream b = second->stream();
    ProgressLine progress("comparing");
    const Result<std::optional<Difference>> difference =
        firstDifference(*a.frames, *b.frames, options, std::ref(progress));
    progress.clear();
    for (const InputFrames::Stream* stream : {&a, &b}) {
        if (!difference && stream->reader && !stream->reader->bookmark().frame && difference.error().file.empty())
            return refuse(stream->reader->emptyRangeError());
        printWarnings(stream->frames->takeWarnings());
    }
    if (!difference) return refuse(difference.error());

    if (json) {
        printDifferenceJson(*difference);
    } else if (*difference) {
        std::cout << "Frame " << (*difference)->frame << ": " << nameOf((*difference)->what) << ": "
                  << (*difference)->message << '\n';
    } else {
        std::cout << "The two runs are the same"
                  << (options.last ? " up to frame " + std::to_string(*options.last) : "") << ".\n";
    }
    return finishOutput(*difference ? Exit::ErrorsFound : Exit::Fine);
}

CLI::App& addDiff(CLI::App& program, DiffCommand& diff)
{
    CLI::App& command = addCommand(program, "diff", "Find the first frame on which two runs differ", diff.input);
    command.add_option("OTHER", diff.other, "The level or trace to compare it with")->required();
    addFrames(command, "--frames", diff.frames, "The last frame (default: 600, or all of a trace)");
    addNumber(command, "--tolerance", diff.tolerance, 0.0F, limits::coordinate,
              "How far apart two places may be and still count as the same (default: 0)");
    command.add_flag("--json", diff.json, "Print the difference as JSON");
    return command;
}

}  // namespace broadscope::app
