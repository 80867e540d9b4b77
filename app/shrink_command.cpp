#include "app/flags.h"
#include "app/input_frames.h"
#include "app/progress_line.h"
#include "core/base/text.h"
#include "core/capture/trace_writer.h"
#include "core/experiments/check_run.h"
#include "core/experiments/shrink.h"
#include "core/experiments/trace_cut.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"

#include <iostream>

namespace broadscope::app {
namespace {

Exit shrinkTrace(const ShrinkCommand& command)
{
    const std::string& trace = command.input.file;
    const OutputFile file{command.output, FileKind::Trace, {trace}};
    if (const std::optional<Diagnostic> conflict = checkOverwrite(file)) return refuse(*conflict);
    std::optional<InputFrames> frames = InputFrames::open(command.input);
    if (frames) frames->expect(command.expected);
    const std::optional<RunCheck> check = frames ? frames->read({0, frames->lastFrame(command.frames)}) : std::nullopt;
    if (!check) return Exit::BadInput;

    std::vector<Finding> findings = check->log.findings();
    std::erase_if(findings, [&](const Finding& finding) {
        return command.kind ? finding.kind != *command.kind : finding.isHarmless();
    });
    if (findings.empty()) {
        const std::string what =
            command.kind ? "no finding of the kind " + std::string(nameOf(*command.kind)) : "no error or warning";
        return refuse({trace, {}, "has " + what + ", so there is nothing to shrink"});
    }
    const Finding gravest = std::ranges::min(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.isHarmless(), finding.severity(), finding.frame);
    });
    ProgressLine progress("cutting");
    const Result<std::optional<TraceCut>> cut = cutTrace(trace, gravest, command.expected, std::ref(progress));
    progress.clear();
    if (!cut) return refuse(cut.error());
    if (const auto error = ui::saveFile(file, cut->value().bytes(formForName(command.output)))) return refuse(*error);
    std::cout << command.output << ": " << describe(cut->value()) << "\nTo see it: broadscope check " << command.output;
    for (const auto& [one, other] : check->tolerant ? Expectations() : command.expected)
        std::cout << " --expect " << one << ':' << other;
    std::cout << '\n';
    return finishOutput();
}

}  // namespace

Exit ShrinkCommand::execute() const
{
    if (isTrace(input.file)) return shrinkTrace(*this);
    if (!expected.empty()) return refuse({input.file, {}, "is not a trace, and shrink takes --expect only for one"});
    // The result may be a level or a saved run, so this early check refuses only a file that neither may replace.
    const std::optional<Diagnostic> conflict = checkOverwrite({output, FileKind::Level, {input.file}});
    if (conflict && checkOverwrite({output, FileKind::SavedRun, {input.file}})) return refuse(*conflict);
    const std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    const FrameNumber last = framesFor(*level, frames);
    const std::set<FindingKind> kinds = kind ? std::set{*kind} : kindsToKeep(checkRun(*level, last).findings());
    const std::optional<Shrunk> shrunk =
        kinds.empty() ? std::nullopt : shrink(*level, last, kinds, [](double /*done*/) { return true; });
    if (!shrunk) {
        const std::string what = kind ? "no finding of the kind " + std::string(nameOf(*kind)) : "no finding";
        return refuse({input.file,
                       {},
                       "has " + what + " in frames 0 to " + std::to_string(last) + ", so there is nothing to shrink"});
    }
    const OutputFile file{output, fileKindOf(shrunk->level), {input.file}};
    if (const auto error = ui::saveFile(file, writeLevel(shrunk->level))) return refuse(*error);
    std::cout << output << ": " << describe(*shrunk, kinds) << "\nTo see it: broadscope check " << output
              << " --frames " << shrunk->frames << '\n';
    return finishOutput();
}

CLI::App& addShrink(CLI::App& program, ShrinkCommand& shrink)
{
    CLI::App& command = addCommand(
        program, "shrink", "Cut a failing level or trace down to a minimal one that fails the same way", shrink.input);
    addFrames(command, "--frames", shrink.frames, "The last frame to look for the failure in (default: 600)");
    addChoice(command, "--kind", shrink.kind, "The finding to keep (default: every kind of error)");
    addExpect(command, shrink.expected);
    command.add_option("-o,--output", shrink.output, "The level or trace to write")->required()->type_name("OUT");
    return command;
}

}  // namespace broadscope::app
