#include "app/commands.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/experiments/shrink.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"
#include "ui/theme/wording.h"

#include <iostream>

namespace broadscope::app {

Exit ShrinkCommand::execute() const
{
    std::error_code unknown;
    if (std::filesystem::equivalent(input.file, output, unknown))
        return refuse({output, {}, "is the file being shrunk; choose another name"});
    if (isAnotherProgramsFile(output))
        return refuse({output, {}, "is another program's file, and is never written over; choose another name"});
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
    if (const auto error = ui::saveAtomically(ui::qPath(output), writeLevel(shrunk->level))) return refuse(*error);
    std::cout << output << ": " << describe(*shrunk, kinds) << "\nTo see it: broadscope check " << output
              << " --frames " << shrunk->frames << '\n';
    return finishOutput();
}

}  // namespace broadscope::app
