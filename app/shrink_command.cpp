#include "app/commands.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/experiments/shrink.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"

#include <iostream>

namespace broadscope::app {

Exit ShrinkCommand::execute() const
{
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

}  // namespace broadscope::app
