#include "app/commands.h"
#include "core/base/text.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"
#include "ui/theme/wording.h"

#include <iostream>

namespace broadscope::app {

Exit ImportCommand::execute() const
{
    const std::optional<LoadedLevel> loaded = input.loadWhole();
    if (!loaded) return Exit::BadInput;
    if (!loaded->imported()) return refuse({input.file, {}, "is a Broadscope level already"});
    if (isAnotherProgramsFile(output))
        return refuse({output, {}, "is another program's file, and is never written over; choose another name"});
    const Level& level = loaded->level;
    if (const auto error = ui::saveAtomically(ui::qPath(output), writeLevelFor(level, output))) return refuse(*error);
    std::cout << output << ": " << counted(level.objects.size(), "object") << " of "
              << counted(level.setup.types.size(), "type");
    if (loaded->savedByMerging > 0) std::cout << "; merging tiles saved " << grouped(loaded->savedByMerging);
    std::cout << '\n';
    return finishOutput();
}

}  // namespace broadscope::app
